"""Writing one quick-check question, with wrong answers that would reveal a misconception."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations

from analytics.learning.patterns import in_call
from games.questions.kinds import FindCommonFactor, FindFactor, FindNumerator, JudgePair, Question
from games.rules.dice import Dice
from games.rules.meanings import (
    Pair,
)
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception

# Keeps the arithmetic in a fraction question within the times tables, where it can.
LARGEST_PART = 72
LARGEST_FAMILY = 36
LOOKALIKES: dict[Misconception, Callable[[int, int, int], Pair]] = {
    Misconception.ADDS_SAME_TO_BOTH: lambda top, bottom, by: (top + by - 1, bottom + by - 1),
    Misconception.INVERTS: lambda top, bottom, by: (bottom * by, top * by),
    Misconception.SCALES_ONE_PART: lambda top, bottom, by: (top, bottom * by),
    Misconception.DIFFERENT_MULTIPLIERS: lambda top, bottom, by: (top * (by + 1), bottom * by),
}
DECOYS = (Misconception.LAST_DIGIT, Misconception.REVERSED_DIGITS)


def missing_factor(table: int, partner: int) -> Question:
    return FindFactor(table, table * partner)


def common_factor(table: int, decoy: Misconception, dice: Dice) -> Question:
    """Two numbers that share this table and no other, with a tempting wrong factor if possible."""
    pair = dice.pick(_pairs_sharing(table, decoy))
    return FindCommonFactor(*dice.shuffled(pair))


def multipliers_for(value: Fraction) -> Sequence[int]:
    largest = max(value.numerator, value.denominator)
    return range(2, max(min(LARGEST_PART // largest, 9), 2) + 1)


def missing_numerator(value: Fraction, multiplier: int) -> Question:
    top, bottom = value.as_integer_ratio()
    return FindNumerator(top, bottom, bottom * multiplier)


def equivalent_or_not(
    value: Fraction, multiplier: int, lookalike: Misconception | None
) -> Question:
    """A true pair, or the false one that this misconception would accept."""
    top, bottom = value.as_integer_ratio()
    other = (top * multiplier, bottom * multiplier)
    if lookalike:
        other = LOOKALIKES[lookalike](top, bottom, multiplier)
    return JudgePair(top, bottom, *other)


@cache
def _pairs_sharing(table: int, decoy: Misconception) -> list[Pair]:
    products = [table * partner for partner in TIMES_TABLES]
    pairs = [
        pair
        for pair in combinations(products, 2)
        if FindCommonFactor(*pair).right_answers == (table,)
    ]
    tempting = [pair for pair in pairs if any(decoy in in_call(f, pair) for f in TIMES_TABLES)]
    # Too few would come round again and again.
    return tempting if len(tempting) >= 4 else pairs
