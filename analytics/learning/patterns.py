"""The patterns that a wrong claim can fit. One match proves nothing: see `misconceptions`."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from math import prod

from analytics.learning.details import (
    Pair,
    fact_asked,
    fractions_compared,
    fractions_summed,
    in_table,
)
from games.rules.claims import Claim, Kind, Mistake


class Misconception(StrEnum):
    CHECKS_ONE_CARD = "checks_one_card"  # calls 7 for 42 on 48
    PREVIOUS_TARGET = "previous_target"  # calls 7 for 42 on 48, just after 35
    NEIGHBOURING_FACT = "neighbouring_fact"  # 6 × 8 = 42
    LAST_DIGIT = "last_digit"  # calls 4 for 14 or 54
    REVERSED_DIGITS = "reversed_digits"  # treats 54 as 45
    ADDS_INSTEAD = "adds_instead"  # 6 × 6 = 12
    AVOIDS_TABLE = "avoids_table"  # draws while holding 49 on 35

    ADDS_SAME_TO_BOTH = "adds_same_to_both"  # 2/3 = 3/4
    INVERTS = "inverts"  # 2/3 = 6/4
    SCALES_ONE_PART = "scales_one_part"  # 1/2 = 1/4
    DIFFERENT_MULTIPLIERS = "different_multipliers"  # 2/3 = 4/9

    REPEATS_VALUE = "repeats_value"  # 1/4, 1/2, 2/4
    SKIPS_STEP = "skips_step"  # 1/6, 2/6, 4/6

    ADDS_TOPS_AND_BOTTOMS = "adds_tops_and_bottoms"  # 1/2 + 1/3 = 2/5
    ADDS_TOPS_OVER_PRODUCT = "adds_tops_over_product"  # 1/2 + 1/3 = 2/6


IN_RUNS = (Misconception.REPEATS_VALUE, Misconception.SKIPS_STEP)
IN_SUMS = (Misconception.ADDS_TOPS_AND_BOTTOMS, Misconception.ADDS_TOPS_OVER_PRODUCT)


def patterns_matched(claim: Claim) -> list[Misconception]:
    """Every pattern that this claim fits: none for a right claim or a slip."""
    if claim.verdict.ok or claim.verdict.slip:
        return []
    found = _matched(claim)
    return [pattern for pattern in Misconception if pattern in found]


def _matched(claim: Claim) -> set[Misconception]:
    detail = claim.detail
    match claim.kind:
        case Kind.CALL:
            return in_call(
                detail["factor"], (detail["card"], detail["target"]), detail["previous_target"]
            )
        case Kind.CHANGE_MATCH:
            return in_call(detail["factor"], (detail["card"],))
        case Kind.COMMON_FACTOR:
            return in_call(detail["given"], detail["numbers"])
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            return in_fact(*fact_asked(claim), detail["given"])
        case Kind.MISSED_MATCH:
            return {Misconception.AVOIDS_TABLE}
        case Kind.TOTAL | Kind.CHALLENGE:
            sums = mistaken_sums(detail["parts"]) if len(fractions_summed(claim)) >= 2 else {}
            return {name for name, totals in sums.items() if Fraction(*detail["stated"]) in totals}
        case Kind.EQUIVALENT_OR_NOT if not detail["given"]:
            return set()
    if compared := fractions_compared(claim):
        return {name for other in compared[1:] for name in in_pair(compared[0], other)}
    return _in_run(claim)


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


def _in_run(claim: Claim) -> set[Misconception]:
    if claim.verdict.mistake == Mistake.REPEATED_VALUE:
        return {Misconception.REPEATS_VALUE}
    laid = [*claim.detail.get("existing", ()), *claim.detail["fractions"]]
    values = [Fraction(*pair) for pair in laid]
    skipped = skips_a_step(values, claim.detail["pattern"] or "equal_steps")
    return {Misconception.SKIPS_STEP} if skipped else set()


def mistaken_sums(parts: Sequence[int | Sequence[int]]) -> dict[Misconception, list[Fraction]]:
    """The totals that each wrong method gives, with the whole numbers kept apart or put over 1."""
    wholes = [part for part in parts if isinstance(part, int)]
    tops = sum(part[0] for part in parts if not isinstance(part, int))
    bottoms = [part[1] for part in parts if not isinstance(part, int)]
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
