"""A teacher's own deck: its card list as text, and whether it makes a good game."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules.dice import Dice
from games.rules.protocol import AnyRules, BadDeck, BotLevel, Deck, Focus, Setup

ITEM = re.compile(r"(?P<card>[^\s,;×*]+?)(?:[ \t]*[×x*][ \t]*(?P<copies>[0-9]+))?(?=[\s,;]|$)")
MOST_COPIES = 99

REASONS = {
    "unknown_card": gettext_lazy("“%(card)s” is not a card in this game."),
    "zero": gettext_lazy("A card cannot be 0."),
    "off_the_tables": gettext_lazy("%(card)s is in none of the times tables up to 12 × 12."),
    "too_small": gettext_lazy(
        "Too few cards to deal: there are %(size)d, and a deal needs %(least)d."
    ),
    "too_large": gettext_lazy("Too many cards: there are %(size)d, and the most is %(most)d."),
    "too_many_copies": gettext_lazy(
        "The most copies of %(card)s that a deck can hold is %(most)d."
    ),
    "no_play": gettext_lazy("No play is possible with these cards."),
}

TRIAL_GAMES = 8
TRIAL_SEATS = 3
# Moves; a game with the standard deck takes well under a quarter of this.
ENDLESS = 600


def as_text(deck: Deck) -> str:
    counts = Counter(sorted(deck, key=lambda card: (not card.isdigit(), card.zfill(3))))
    return ",  ".join(card if n == 1 else f"{card}×{n}" for card, n in counts.items())


def from_text(text: str) -> Deck:
    """Reads "4, 6×2, change x 3". Raises `BadDeck` for what is no card list."""
    text = unicodedata.normalize("NFKC", text).lower()
    if stray := ITEM.sub(" ", text).replace(",", " ").replace(";", " ").split():
        raise BadDeck("unknown_card", card=stray[0][:20])
    deck: list[str] = []
    for item in ITEM.finditer(text):
        card, copies = item["card"][:20], item["copies"] or "1"
        if len(copies) > len(str(MOST_COPIES)):
            raise BadDeck("too_many_copies", card=card, most=MOST_COPIES)
        deck += [card] * int(copies)
    return tuple(deck)


def reason(bad: BadDeck) -> str:
    return str(REASONS[bad.code] % bad.facts)


@dataclass(frozen=True)
class Trial:
    """The middle one of a few games among bots."""

    moves: float
    # Claims that show some maths, for each move.
    practice: float
    endless: bool


def warnings(rules: AnyRules, house_rules: Any, deck: Deck) -> list[str]:
    """How games among bots go worse with this deck than with the game's own."""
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
