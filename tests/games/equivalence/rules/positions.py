"""Games set up at a chosen point, and games played out by bots."""

from dataclasses import replace

from hypothesis import settings

from games.equivalence.rules import RULES, HouseRules, Move, scoring
from games.rules.dice import Dice
from games.rules.protocol import Focus, Setup

NO_FOCUS = Focus()
repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def new_game(seats=2, seed="seed", focus=NO_FOCUS, **house_rules):
    rules, everyone = HouseRules(**house_rules), (focus,) * seats
    return RULES.start(Setup(str(seed), rules, RULES.deck(rules, everyone), everyone, 0))


def position(*hands, rows=(), pile=(9, 10, 12), **house_rules):
    """The first seat to lay."""
    return replace(new_game(len(hands), **house_rules), hands=hands, rows=rows, pile=pile)


def adding_up(*hands, **house_rules):
    return scoring.end_round(position(*hands, **{"scoring_method": 2, **house_rules}))


def after(state, *moves):
    """Each move is `(seat, move)`, or a move by the first seat that is due."""
    for move in moves:
        seat, move = (state.due[0], move) if isinstance(move, Move) else move
        state = RULES.apply(state, seat, move).state
    return state


def claim_of(state, move, seat=0):
    (claim,) = RULES.apply(state, seat, move).claims
    return claim


def played_out(state, *levels):
    """Yields `(seat, move, outcome)` until the game is over."""
    dice = Dice(state.seed, "bots")
    while state.due:
        seat = state.due[0]
        move = RULES.bot_move(RULES.view(state, seat), levels[seat], dice)
        outcome = RULES.apply(state, seat, move)
        yield seat, move, outcome
        state = outcome.state
