"""What may be asked, and how easy it is before anything is known about the child.

Eases are on the probit scale. They follow the usual order of difficulty and were not fitted to
data. A child's own answers soon outweigh them.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from math import log2

from analytics.learning import topics
from analytics.learning.beliefs import Hurdle
from analytics.learning.topics import FACTS, FAMILIES, Topic
from games.rules.times_tables import TIMES_TABLES

_EASIEST_FACT = 2.6
_TABLES_BY_COST = {0: (2, 10), 0.15: (5, 11), 0.25: (3, 4), 0.4: (6, 9), 0.5: (7, 8, 12)}
_TABLE_COST = {table: cost for cost, tables in _TABLES_BY_COST.items() for table in tables}
_USUAL_COST = sum(_TABLE_COST.values()) / len(_TABLE_COST)
_SQUARE_BONUS = 0.2

_EASIEST_EQUIVALENCE = 2.2
# For each doubling of the denominator, and of the multiplier.
_DOUBLING_COST = 0.12
_USUAL_MULTIPLIER = 4
_RUN, _SUM = 0.9, 0.3

# Asking a fact again tells a slip from a gap, so each child's care with facts can be learned.
# Work with fractions seldom repeats, so there every child is taken to slip as often.
_CARE_WITH_FACTS = Hurdle((topics.CARE,), 2.0)
_USUAL_CARE = Hurdle((), 2.0)


@dataclass(frozen=True, kw_only=True, slots=True)
class Item:
    """Something that a child may be asked."""

    # Its topics have the overall one first.
    knowing: Hurdle
    # Not slipping, when it is known.
    care: Hurdle = _USUAL_CARE
    # The chance of being right otherwise.
    guess: float = 0.0
    fact: Topic | None = None

    @property
    def topics(self) -> tuple[Topic, ...]:
        """From the widest to the finest."""
        return (*self.knowing.topics, self.fact) if self.fact else self.knowing.topics


@cache
def fact(one: int, other: int, guess: float = 0.0) -> Item:
    bonus = _SQUARE_BONUS if one == other else 0.0
    ease = _EASIEST_FACT - _TABLE_COST[one] - _TABLE_COST[other] + bonus
    return Item(
        knowing=Hurdle(topics.behind_fact(one, other), ease),
        care=_CARE_WITH_FACTS,
        guess=guess,
        fact=topics.fact(one, other),
    )


@cache
def times_table(number: int, guess: float = 0.0) -> Item:
    """A question about a table that is no one fact of it."""
    about = (topics.TABLES_OVERALL, topics.times_table(number))
    return Item(
        knowing=Hurdle(about, _EASIEST_FACT - _TABLE_COST[number] - _USUAL_COST), guess=guess
    )


@lru_cache(maxsize=4096)
def equivalence(
    top: int, bottom: int, multiplier: int = _USUAL_MULTIPLIER, guess: float = 0.0
) -> Item:
    value = Fraction(top, bottom)
    ease = _EASIEST_EQUIVALENCE - _DOUBLING_COST * log2(value.denominator * multiplier)
    return Item(knowing=Hurdle(topics.behind_value(value), ease), guess=guess)


def run(family: int | None, guess: float = 0.0) -> Item:
    about = topics.PATTERNS if family is None else topics.family(family)
    return Item(knowing=Hurdle((topics.FRACTIONS_OVERALL, about), _RUN), guess=guess)


def total() -> Item:
    return Item(knowing=Hurdle((topics.FRACTIONS_OVERALL, topics.ADDING), _SUM))


def judged(item: Item, *, true: bool) -> Item:
    """The item put as a statement to call true or false."""
    leaning = topics.TRUE_STATEMENTS if true else topics.FALSE_STATEMENTS
    return replace(item, knowing=Hurdle((*item.knowing.topics, leaning), item.knowing.ease))


@lru_cache(maxsize=4096)
def standing_for(topic: Topic) -> tuple[Item, ...]:
    """The questions over which a topic's share known is averaged."""
    match topics.kind_of(topic), topics.numbers_in(topic):
        case "fact", (one, other):
            return (fact(one, other),)
        case "table", (number,):
            return tuple(fact(number, other) for other in TIMES_TABLES)
        case "tables", ():
            return tuple(fact(*each) for each in FACTS)
        case "value", (top, bottom):
            return (equivalence(top, bottom),)
        case "family", (denominator,):
            values = topics.usual_values(denominator)
            return tuple(equivalence(*value.as_integer_ratio()) for value in values)
        case "fractions", ():
            return tuple(item for n in FAMILIES for item in standing_for(topics.family(n)))
        case "patterns", ():
            return (run(None),)
        case "adding", ():
            return (total(),)
    raise ValueError(f"{topic!r} is not a topic.")


@lru_cache(maxsize=4096)
def facts_in(topic: Topic) -> tuple[Topic, ...]:
    """For a table, or for all of them. Nothing for any other topic."""
    return tuple(item.fact for item in standing_for(topic) if item.fact and item.fact != topic)
