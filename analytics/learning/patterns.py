"""The patterns that a wrong claim can fit. One match proves nothing: see `misconceptions`."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import assert_never

from analytics.learning.comparing import fractions_compared
from games.rules.claims import Claim
from games.rules.meanings import (
    CommonFactor,
    Equivalents,
    JudgedPair,
    Match,
    MissedMatch,
    MissingFactor,
    MissingNumerator,
    NoFractionsLaid,
    Pair,
    Product,
    Run,
    Total,
)
from games.rules.times_tables import in_table
from games.rules.verdicts import Misconception, Mistake

IN_RUNS = (Misconception.REPEATS_VALUE, Misconception.SKIPS_STEP)
IN_SUMS = (Misconception.ADDS_TOPS_AND_BOTTOMS, Misconception.ADDS_TOPS_OVER_PRODUCT)


def patterns_matched(claim: Claim) -> list[Misconception]:
    """Every pattern that this claim fits: none for a right claim or a slip."""
    if not claim.verdict.wrong_maths:
        return []
    found = _matched(claim)
    return [pattern for pattern in Misconception if pattern in found]


def _matched(claim: Claim) -> set[Misconception]:
    match said := claim.meaning:
        case Product():
            return in_product(said.one, said.other, said.given)
        case MissingFactor():
            return in_fact(said.factor, said.product, said.given)
        case CommonFactor():
            return in_call(said.given, said.numbers)
        case Match():
            return in_call(said.factor, said.numbers, said.previous_target)
        case MissedMatch():
            return {Misconception.AVOIDS_TABLE}
        case JudgedPair(said_equal=False) | NoFractionsLaid():
            return set()
        case Equivalents() | MissingNumerator() | JudgedPair():
            first, *others = fractions_compared(said)
            return {name for other in others for name in in_pair(first, other)}
        case Run():
            return _in_run(said, claim.verdict.mistake)
        case Total():
            sums = mistaken_sums(said.fractions, said.wholes) if len(said.fractions) >= 2 else {}
            return {name for name, totals in sums.items() if Fraction(*said.stated) in totals}
        case _:
            assert_never(said)


def reversed_digits(number: int) -> int | None:
    """45 for 54; None where turning the digits round gives nothing that could be misread."""
    tens, units = divmod(number, 10)
    return 10 * units + tens if 0 < tens < 10 and units not in (0, tens) else None


def in_call(
    factor: int, numbers: Sequence[int], previous_target: int | None = None
) -> set[Misconception]:
    """Patterns in calling `factor` for these numbers: the card, then the target if there is one."""
    false = [number for number in numbers if number % factor]
    if not false:
        return set()
    one_card = len(false) == 1 and len(numbers) == 2
    fits = {
        Misconception.CHECKS_ONE_CARD: one_card,
        Misconception.PREVIOUS_TARGET: previous_target is not None
        and in_table(numbers[0], factor)
        and in_table(previous_target, factor),
        Misconception.NEIGHBOURING_FACT: any(
            near > 1 and all(in_table(number, near) for number in numbers)
            for near in (factor - 1, factor + 1)
            if near <= 12
        ),
        Misconception.LAST_DIGIT: all(number % 10 == factor for number in false),
        Misconception.REVERSED_DIGITS: all(
            (misread := reversed_digits(number)) and in_table(misread, factor) for number in false
        ),
    }
    return {pattern for pattern, fit in fits.items() if fit}


def in_fact(factor: int, product: int, given: int) -> set[Misconception]:
    """Patterns in saying that `factor` × `given` = `product`."""
    if factor * given == product:
        return set()
    fits = {
        Misconception.NEIGHBOURING_FACT: abs(factor * given - product) == factor,
        Misconception.REVERSED_DIGITS: factor * given == reversed_digits(product),
        Misconception.ADDS_INSTEAD: factor + given == product,
    }
    return {pattern for pattern, fit in fits.items() if fit}


def in_product(one: int, other: int, given: int) -> set[Misconception]:
    """Patterns in saying that `one` × `other` = `given`."""
    if one * other == given:
        return set()
    fits = {
        Misconception.NEIGHBOURING_FACT: abs(one * other - given) in (one, other),
        Misconception.REVERSED_DIGITS: given == reversed_digits(one * other),
        Misconception.ADDS_INSTEAD: one + other == given,
    }
    return {pattern for pattern, fit in fits.items() if fit}


def in_pair(one: Pair, other: Pair) -> set[Misconception]:
    """Patterns in saying that these two fractions are equivalent."""
    (top, bottom), (big_top, big_bottom) = sorted((one, other), key=lambda pair: pair[::-1])
    if top * big_bottom == big_top * bottom or not (top and big_top):
        return set()
    scaled = big_top % top == 0 and big_bottom % bottom == 0
    one_part = top == big_top or bottom == big_bottom
    fits = {
        Misconception.ADDS_SAME_TO_BOTH: big_top - top == big_bottom - bottom,
        Misconception.INVERTS: top * big_top == bottom * big_bottom,
        Misconception.SCALES_ONE_PART: scaled and one_part,
        Misconception.DIFFERENT_MULTIPLIERS: scaled and not one_part,
    }
    return {pattern for pattern, fit in fits.items() if fit}


def skips_a_step(values: Sequence[Fraction], pattern: str) -> bool:
    """Whether one more fraction, somewhere in the middle, would make these a run."""
    ordered = sorted(1 / value if pattern == "same_top" else value for value in values)
    if pattern == "multiples":
        *steps, widest = sorted(after / before for before, after in pairwise(ordered))
        return len(set(steps)) == 1 and steps[0].denominator == 1 and widest == steps[0] ** 2
    *steps, widest = sorted(after - before for before, after in pairwise(ordered))
    return len(set(steps)) == 1 and widest == 2 * steps[0]


def _in_run(said: Run, mistake: str | None) -> set[Misconception]:
    if mistake == Mistake.REPEATED_VALUE:
        return {Misconception.REPEATS_VALUE}
    values = [Fraction(*pair) for pair in said.fractions]
    return {Misconception.SKIPS_STEP} if skips_a_step(values, said.pattern) else set()


def mistaken_sums(
    fractions: Sequence[Pair], wholes: Sequence[int]
) -> dict[Misconception, list[Fraction]]:
    """The totals that each wrong method gives, with the whole numbers kept apart or put over 1."""
    tops = sum(top for top, _ in fractions)
    bottoms = [bottom for _, bottom in fractions]
    return {
        Misconception.ADDS_TOPS_AND_BOTTOMS: [
            sum(wholes) + Fraction(tops, sum(bottoms)),
            Fraction(tops + sum(wholes), sum(bottoms) + len(wholes)),
        ],
        Misconception.ADDS_TOPS_OVER_PRODUCT: [
            sum(wholes) + Fraction(tops, prod(bottoms)),
            Fraction(tops + sum(wholes), prod(bottoms)),
        ],
    }
