"""A teacher's own deck: why it is refused, or whether it makes a good game."""

from dataclasses import dataclass
from statistics import median
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.lessons.seating import GROUP_SIZE
from games.models import Assignment
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, BadDeck, BotLevel, Deck, Focus, Setup

REASONS = {
    "unknown_card": gettext_lazy("“%(card)s” is not a card in this game."),
    "zero": gettext_lazy("A card cannot be 0."),
    "off_the_tables": gettext_lazy("%(card)s is in none of the times tables up to 12 × 12."),
    "too_small": gettext_lazy(
        "Too few cards to deal: there are %(size)d, and a deal needs %(least)d."
    ),
    "too_large": gettext_lazy("Too many cards: there are %(size)d, and the most is %(most)d."),
    "no_play": gettext_lazy("No play is possible with these cards."),
}

TRIAL_GAMES = 8
TRIAL_SEATS = 3
# Moves; several times the longest game that the usual decks give.
ENDLESS = 600


def cards_of(assignment: Assignment) -> list[str]:
    """The deck of a group of four, in order: numbers from the smallest, then the other cards."""
    rules = assignment.entry.rules
    cards = assignment.deck or rules.deck(
        assignment.house_rules_now(), [assignment.focus] * GROUP_SIZE
    )
    return sorted(cards, key=lambda card: (not card.isdigit(), card.zfill(3)))


def reason(bad: BadDeck) -> str:
    return str(REASONS[bad.code] % bad.facts)


@dataclass(frozen=True)
class Trial:
    """The middle one of a few games among bots."""

    moves: float
    # Claims that show some maths, for each move.
    practice: float
    endless: bool


def warnings(assignment: Assignment, deck: Deck) -> list[str]:
    """How games among bots go worse with this deck than with the game's own."""
    rules, house_rules = assignment.entry.rules, assignment.house_rules_now()
    ours = _trial(rules, house_rules, deck)
    if ours.endless:
        return [_("Some games went on and on, and nobody won.")]
    usual = _trial(rules, house_rules, rules.deck(house_rules, [Focus()] * TRIAL_SEATS))
    facts = {"moves": ours.moves, "usual": usual.moves}
    found = []
    if ours.moves > 2 * usual.moves:
        found.append(
            _("Games were long: about %(moves)d moves, against the usual %(usual)d.") % facts
        )
    if ours.moves < usual.moves / 2:
        found.append(
            _("Games were short: about %(moves)d moves, against the usual %(usual)d.") % facts
        )
    if ours.practice < usual.practice * 0.6:
        found.append(_("Players often had nothing to play, so they had much less practice."))
    return found


def _trial(rules: AnyRules, house_rules: Any, deck: Deck) -> Trial:
    lengths, claims = [], 0
    for number in range(TRIAL_GAMES):
        state = rules.start(Setup(f"trial {number}", house_rules, deck, (Focus(),) * TRIAL_SEATS))
        moves = 0
        while due := rules.standing(state).due:
            if moves == ENDLESS:
                return Trial(ENDLESS, 0, endless=True)
            seat, moves = min(due), moves + 1
            move = rules.bot_move(
                rules.view(state, seat), BotLevel.HARD, Dice("trial", number, moves)
            )
            outcome = rules.apply(state, seat, move)
            state = outcome.state
            claims += sum(claim.telling and claim.verdict.ok for claim in outcome.claims)
        lengths.append(moves)
    return Trial(median(lengths), claims / sum(lengths), endless=False)
