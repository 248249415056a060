"""The ready-made decks, in the order of teaching. Each has the standard deck's 99 cards."""

from itertools import cycle, islice
from typing import NamedTuple

from games.factor_match.rules.cards import ACTIONS, STANDARD, in_order, numbers
from games.rules.protocol import Deck
from games.rules.teaching_order import STAGES
from games.rules.times_tables import TIMES_TABLES, tables_of


class Cards(NamedTuple):
    tables: tuple[int, ...]
    cards: Deck


def _of(tables: tuple[int, ...]) -> Cards:
    """One card for each fact, and then further copies of those that hide no untaught fact.

    24 is in the 2s, but it is also 3 × 8, and a child who holds a match may not draw.
    """
    facts = sorted({(min(a, b), max(a, b)) for a in tables for b in TIMES_TABLES})
    products = [one * other for one, other in facts]
    plain = [
        number
        for number in sorted(set(products))
        if all(table in tables or number // table in (1, *tables) for table in tables_of(number))
    ]
    copies = islice(cycle(plain), len(numbers(STANDARD)) - len(products))
    actions = (card for card in STANDARD if card in ACTIONS)
    return Cards(tables, in_order([*map(str, [*products, *copies]), *actions]))


DECKS = {
    "first": _of(STAGES[0].times_tables),
    "second": _of(STAGES[1].times_tables),
    "standard": Cards(STAGES[2].times_tables, STANDARD),
}
