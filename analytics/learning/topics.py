"""The things that a child can know, as short keys: `table:7`, `fact:6x7`, `value:3/4`."""

from fractions import Fraction
from functools import cache, lru_cache
from math import gcd

from games.rules.teaching_order import FAMILIES_IN_ORDER, TABLES_IN_ORDER
from games.rules.times_tables import TIMES_TABLES

Topic = str

# Each area as a whole.
TABLES_OVERALL: Topic = "tables"
FRACTIONS_OVERALL: Topic = "fractions"
AREAS = (TABLES_OVERALL, FRACTIONS_OVERALL)
# Work with fractions that belongs to no family.
PATTERNS: Topic = "patterns"
ADDING: Topic = "adding"
# Some children lean to "yes" and some to "no". These take up that leaning, and are never reported.
TRUE_STATEMENTS: Topic = "statements:true"
FALSE_STATEMENTS: Topic = "statements:false"
LEANINGS = (TRUE_STATEMENTS, FALSE_STATEMENTS)
# How seldom the child slips on a fact that they know. It is never reported either.
CARE: Topic = "care"

FACTS = tuple((one, other) for one in TIMES_TABLES for other in TIMES_TABLES if one <= other)
# The families that the standard deck can make; 1 is the whole numbers. Other decks add more.
FAMILIES = (2, 3, 4, 5, 6, 8, 9, 10, 12, 1)


def times_table(number: int) -> Topic:
    return f"table:{number}"


def fact(one: int, other: int) -> Topic:
    return f"fact:{min(one, other)}x{max(one, other)}"


def family(denominator: int) -> Topic:
    return f"family:{denominator}"


def value(fraction: Fraction) -> Topic:
    return f"value:{fraction.numerator}/{fraction.denominator}"


@lru_cache(maxsize=4096)
def kind_of(topic: Topic) -> str:
    """`table`, `fact`, `family`, `value`, or the topic itself when it stands alone."""
    return topic.partition(":")[0]


@lru_cache(maxsize=4096)
def numbers_in(topic: Topic) -> tuple[int, ...]:
    """(7,) for the 7s, (6, 7) for that fact, (3, 4) for three quarters."""
    return tuple(map(int, topic.partition(":")[2].replace("x", " ").replace("/", " ").split()))


@lru_cache(maxsize=4096)
def area_holding(topic: Topic) -> Topic | None:
    """For a table or a family. None for any other topic."""
    return {"table": TABLES_OVERALL, "family": FRACTIONS_OVERALL}.get(kind_of(topic))


def place_in_teaching(topic: Topic) -> int:
    """Lower for a table or family that is taught sooner. Any other topic comes after them."""
    order = {"table": TABLES_IN_ORDER, "family": FAMILIES_IN_ORDER}.get(kind_of(topic), ())
    places = (place for place, number in enumerate(order) if (number,) == numbers_in(topic))
    return next(places, len(FAMILIES_IN_ORDER))


def behind_fact(one: int, other: int) -> tuple[Topic, ...]:
    """The wider topics that this fact is part of."""
    return (TABLES_OVERALL, *map(times_table, sorted({one, other})))


def behind_value(fraction: Fraction) -> tuple[Topic, ...]:
    return (FRACTIONS_OVERALL, family(fraction.denominator), value(fraction))


@cache
def usual_values(denominator: int) -> tuple[Fraction, ...]:
    """The values that stand for a family: those under 1, and the next few if that is under four."""
    tops = [top for top in range(1, 4 * denominator + 2) if gcd(top, denominator) == 1]
    proper = sum(top < denominator for top in tops)
    values = [Fraction(top, denominator) for top in tops if top != denominator]
    return tuple(values[: min(max(proper, 4), 6)])
