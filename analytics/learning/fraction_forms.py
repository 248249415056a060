"""The forms of a waiting question about fractions: scaling up, simplifying and judging."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import gcd

from analytics.learning.question_writer import LARGEST_PART, LOOKALIKES
from games.questions.kinds import FindNumerator, JudgePair
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.verdicts import Misconception

# How many values of a family are asked about. A hand can make several, which rules them out.
VALUES = 8


def lowest(fraction: Pair) -> Pair:
    top, bottom = fraction
    common = gcd(top, bottom)
    return top // common, bottom // common


@cache
def scalings(family: int) -> tuple[FindNumerator, ...]:
    """A family's questions, with values under 1 first, and then the smallest numbers."""
    tops = [top for top in range(1, 4 * family + VALUES) if gcd(top, family) == 1 and top != family]
    pairs = [
        (top, by)
        for top in tops[:VALUES]
        for by in _multipliers((top, family))
        if top <= max(family, 12)
    ]
    pairs.sort(key=lambda pair: (pair[0] > family, max(pair[0], family) * pair[1]))
    return tuple(FindNumerator(top, family, family * by) for top, by in pairs)


def backwards(question: FindNumerator) -> FindNumerator:
    """From 3/4 = □/12, 9/12 = □/4."""
    return FindNumerator(*question.fractions[1], question.bottom)


def starting_from(fraction: Pair) -> Iterator[FindNumerator]:
    """The questions that begin with a fraction as it was laid, simplifying first."""
    top, bottom = fraction
    value = simplest_top, family = lowest(fraction)
    if top == bottom:
        return
    if family > 1 and bottom // family in _multipliers(value):
        yield FindNumerator(top, bottom, family)
    for by in _multipliers(value):
        new_bottom = family * by
        if new_bottom > bottom and new_bottom % bottom == 0 and simplest_top * by <= LARGEST_PART:
            yield FindNumerator(top, bottom, new_bottom)


def bolts_claim(question: FindNumerator, dice: Dice) -> JudgePair:
    """Bolt's answer to this question: right half the time, and otherwise believably wrong."""
    fraction, right = question.fractions
    top, bottom = fraction
    by = max(question.new_bottom // bottom, 2)
    wrong = []
    for misconception, lookalike in LOOKALIKES.items():
        other_top, other_bottom = other = lookalike(top, bottom, by)
        same_side_of_one = (other_top - other_bottom) * (top - bottom) > 0
        near_one = max(fraction) < 2 * min(fraction)
        if near_one if misconception == Misconception.INVERTS else same_side_of_one:
            wrong.append(other)
    return JudgePair(*fraction, *(right if dice.percent(50) else dice.pick(wrong)))


def _multipliers(value: Pair) -> Sequence[int]:
    """These need little of the times tables, so that a mistake is about the fraction."""
    top, bottom = value
    if value == (1, 2):
        return range(2, 13)
    # The small families have few values under 1.
    return (2, 3, 4, 5, 10) if top < bottom <= 6 else (2, 3, 4, 5)
