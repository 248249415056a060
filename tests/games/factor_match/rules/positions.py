"""Games of Factor Match that start from chosen cards."""

from dataclasses import replace

from games.factor_match.rules import RULES, HouseRules, Move
from games.rules.dice import Dice
from games.rules.protocol import Focus, Setup


def dealt(seats=2, seed="seed", deck=None, focus=None, first_seat=None):
    focus = focus or (Focus(),) * seats
    deck = deck or RULES.deck(HouseRules(), focus)
    return RULES.start(Setup(seed, HouseRules(), deck, focus, first_seat))


def position(*hands, played="48", pile="25 81 49", **changes):
    """Seat 0 is to play. Cards are written with spaces between."""
    return replace(
        dealt(len(hands), first_seat=0),
        hands=tuple(tuple(hand.split()) for hand in hands),
        played=tuple(played.split()),
        pile=tuple(pile.split()),
        **changes,
    )


def call(card, factor, along_with=None):
    return Move("play", card, factor, max(1, min(12, card // factor)), along_with)


def after(state, *moves):
    for move in moves:
        state = RULES.apply(state, state.seat, move).state
    return state


def finished_by_bots(state, *levels):
    dice = Dice(state.seed, "bots")
    while not state.winners:
        state = after(
            state, RULES.bot_move(RULES.view(state, state.seat), levels[state.seat], dice)
        )
    return state
