"""The questions for a child about whom nothing is known. Analytics chooses better ones."""

from collections.abc import Sequence
from itertools import chain

from games.questions.cards import is_spare, read
from games.quick_check.rules.state import HouseRules
from games.rules.meanings import Subject
from games.rules.protocol import BadDeck, Deck, Focus

SEATS = range(1, 2)
LENGTH = 20
LONGEST = 60

# Each list starts gently, and its first ten already range widely.
_TABLES = (
    *("missing_factor:2:10", "missing_factor:3:12", "common_factor:25:35", "missing_factor:4:28"),
    *("missing_factor:6:54", "missing_factor:11:88", "common_factor:14:49", "missing_factor:8:48"),
    *("missing_factor:12:84", "missing_factor:10:90", "missing_factor:9:45", "missing_factor:3:24"),
    *("common_factor:63:81", "missing_factor:7:42", "missing_factor:4:48", "missing_factor:8:56"),
    *("common_factor:32:64", "missing_factor:12:108", "missing_factor:6:36", "missing_factor:5:55"),
)
_FRACTIONS = (
    *("missing_numerator:1:2:8", "equivalent_or_not:2:3:3:4", "missing_numerator:3:4:12"),
    *("equivalent_or_not:2:5:4:10", "missing_numerator:5:6:18", "equivalent_or_not:3:8:3:16"),
    *("missing_numerator:2:9:27", "equivalent_or_not:7:10:21:30", "missing_numerator:5:12:24"),
    *("missing_numerator:2:3:15", "equivalent_or_not:3:4:8:6", "missing_numerator:3:5:20"),
    *("equivalent_or_not:3:1:12:4", "missing_numerator:3:8:40", "equivalent_or_not:2:3:4:9"),
    *("missing_numerator:3:10:40", "equivalent_or_not:1:6:4:24", "missing_numerator:3:2:12"),
    *("missing_numerator:3:4:28", "equivalent_or_not:1:2:5:10"),
)


def deck(house_rules: HouseRules, focus: Sequence[Focus]) -> Deck:
    """Twenty questions on the topic, with half of them on the focus if there is one."""
    tables, fractions = list(_TABLES), list(_FRACTIONS)
    for turn, place in enumerate(range(1, LENGTH, 2)):
        if wanted := focus[0].times_tables:
            table = wanted[turn % len(wanted)]
            tables[place] = f"missing_factor:{table}:{table * (3 + 3 * turn % 10)}"
        if wanted := focus[0].families:
            bottom = wanted[turn % len(wanted)]
            top = bottom - 1 if bottom > 1 else 3
            fractions[place] = f"missing_numerator:{top}:{bottom}:{bottom * (2 + turn)}"
    if house_rules.topic == Subject.BOTH:
        return tuple(chain.from_iterable(zip(tables, fractions, strict=True)))[:LENGTH]
    return tuple(tables if house_rules.topic == Subject.TIMES_TABLES else fractions)


def check_deck(deck: Deck) -> None:
    if all(map(is_spare, deck)):
        raise BadDeck("too_small", size=0, least=1)
    if len(deck) > LONGEST:
        raise BadDeck("too_large", size=len(deck), most=LONGEST)
    for card in deck:
        read(card)
