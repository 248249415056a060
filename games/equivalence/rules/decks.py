"""The decks, as copies of each number. A teacher can replace any of them."""

from collections import Counter
from collections.abc import Sequence

from games.equivalence.rules.finder import find_plays
from games.equivalence.rules.judging import Pattern
from games.equivalence.rules.state import HAND_SIZE, SEATS, HouseRules
from games.rules.protocol import BadDeck, Deck, Focus

# Any two cards make a fraction, so these favour their families and cannot rule others out.
FIRST = Counter({1: 12, 2: 16, 3: 12, 4: 16, 6: 10, 8: 14})
SECOND = Counter({1: 10, 2: 14, 3: 14, 4: 12, 6: 14, 8: 4, 9: 4, 12: 8})
# fmt: off
STANDARD = Counter({1: 8, 2: 10, 3: 10, 4: 10, 5: 6, 6: 10, 8: 8, 9: 5, 10: 5, 12: 8})
WIDE = Counter({
    1: 6, 2: 7, 3: 7, 4: 6, 5: 6, 6: 6, 7: 3, 8: 5, 9: 4, 10: 5,
    12: 5, 14: 2, 15: 3, 16: 3, 18: 3, 20: 3, 24: 3, 30: 1, 36: 2,
})
# fmt: on
DECKS = {"first": FIRST, "second": SECOND, "standard": STANDARD, "wide": WIDE}

FACTORS = range(1, 13)
CARD_NAMES = frozenset(str(a * b) for a in FACTORS for b in FACTORS)
FEWEST_CARDS = max(SEATS) * HAND_SIZE
MOST_CARDS = 160
# Copies of a family's denominator, and of its double, that a focused deck holds at least.
FOCUS_COPIES = 4


def standard_deck() -> list[int]:
    return list(STANDARD.elements())


def wide_deck() -> list[int]:
    return list(WIDE.elements())


def deck(house_rules: HouseRules, focus: Sequence[Focus]) -> Deck:
    """The chosen deck, with its commonest cards traded for any that a focus needs and it lacks."""
    counts = DECKS[house_rules.deck].copy()
    families = {family for each in focus for family in each.families if family in FACTORS}
    needed = families | {2 * family for family in families}
    for number in sorted(needed):
        while counts[number] < FOCUS_COPIES:
            commonest = max(counts, key=lambda other: (counts[other], other))
            if counts[commonest] <= FOCUS_COPIES:
                break
            counts[commonest] -= 1
            counts[number] += 1
    return tuple(map(str, sorted(counts.elements())))


def check_deck(cards: Deck) -> None:
    for card in cards:
        if card not in CARD_NAMES:
            raise BadDeck(_fault(card), card=card)
    if len(cards) < FEWEST_CARDS:
        raise BadDeck("too_small", size=len(cards), least=FEWEST_CARDS)
    if len(cards) > MOST_CARDS:
        raise BadDeck("too_large", size=len(cards), most=MOST_CARDS)
    if not any(find_plays(map(int, cards), patterns=[Pattern.EQUAL_STEPS])):
        raise BadDeck("no_play")


def _fault(card: str) -> str:
    if not card.isdecimal():
        return "unknown_card"
    return "off_the_tables" if card.strip("0") else "zero"
