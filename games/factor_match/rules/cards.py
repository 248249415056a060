"""The cards, the standard deck, and what makes a teacher's own deck playable."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Literal

from games.rules.protocol import BadDeck, Deck
from games.rules.times_tables import TIMES_TABLES, tables_of

CHANGE = "change"
REVERSE = "reverse"
SKIP = "skip"
ACTIONS = (CHANGE, REVERSE, SKIP)

SEATS = range(2, 7)
HAND_SIZES = {2: 7, 3: 7, 4: 6, 5: 6, 6: 5}
# The largest deal, and a card to turn up.
SMALLEST_DECK = max(seats * size for seats, size in HAND_SIZES.items()) + 1
LARGEST_DECK = 200

# The facts among these numbers are the hard ones, and each gets a second card.
DOUBLED = (4, 6, 7, 8, 9, 12)


@dataclass(frozen=True)
class Card:
    kind: Literal["number", "change", "reverse", "skip"]
    number: int | None = None

    @property
    def name(self) -> str:
        """As decks and the log write it: "42", "change"."""
        return self.kind if self.number is None else str(self.number)


def standard_deck() -> list[Card]:
    """87 number cards, 6 Change, 3 Reverse and 3 Skip."""
    facts = [
        *combinations_with_replacement(TIMES_TABLES, 2),
        *combinations_with_replacement(DOUBLED, 2),
    ]
    products = sorted(factor * partner for factor, partner in facts)
    actions = [Card("change")] * 6 + [Card("reverse")] * 3 + [Card("skip")] * 3
    return [Card("number", product) for product in products] + actions


STANDARD: Deck = tuple(card.name for card in standard_deck())


def numbers(cards: Iterable[str]) -> list[int]:
    return [int(card) for card in cards if card not in ACTIONS]


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """Numbers from the smallest, then the action cards."""
    return tuple(sorted(cards, key=lambda card: (card in ACTIONS, card.zfill(3))))


def cards_in_each_table(cards: Iterable[str]) -> Counter[int]:
    return Counter(factor for number in numbers(cards) for factor in tables_of(number))


def check_deck(deck: Deck) -> None:
    for card in deck:
        if card in ACTIONS:
            continue
        if not re.fullmatch(r"0|[1-9][0-9]{0,8}", card):
            raise BadDeck("unknown_card", card=card)
        if card == "0":
            raise BadDeck("zero")
        if not tables_of(int(card)):
            raise BadDeck("off_the_tables", card=card)
    if len(deck) < SMALLEST_DECK:
        raise BadDeck("too_small", size=len(deck), least=SMALLEST_DECK)
    if len(deck) > LARGEST_DECK:
        raise BadDeck("too_large", size=len(deck), most=LARGEST_DECK)
    if max(cards_in_each_table(deck).values(), default=0) < 2:
        raise BadDeck("no_play")
