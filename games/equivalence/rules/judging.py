"""Judging strings, runs and additions. Always by value, so 1/2 and 3/6 are the same step."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from games.rules.meanings import Pair
from games.rules.verdicts import Mistake, Verdict

SHORTEST_STRING = 2
SHORTEST_RUN = 3


class Pattern(StrEnum):
    EQUAL_STEPS = "equal_steps"
    SAME_TOP = "same_top"
    MULTIPLES = "multiples"


ALL_PATTERNS = tuple(Pattern)


def values_of(fractions: Iterable[Pair]) -> list[Fraction]:
    values = []
    for top, bottom in fractions:
        if top < 1 or bottom < 1:
            raise ValueError(f"{top}/{bottom} cannot be laid: the cards start at 1")
        values.append(Fraction(top, bottom))
    return values


def steps(values: Iterable[Fraction], pattern: Pattern) -> list[Fraction]:
    """From each value to the next: a difference, a difference of reciprocals, or a ratio."""
    if pattern == Pattern.SAME_TOP:
        values = [1 / value for value in values]
    neighbours = pairwise(sorted(values))
    if pattern == Pattern.MULTIPLES:
        return [high / low for low, high in neighbours]
    return [high - low for low, high in neighbours]


def _fits(values: Sequence[Fraction], pattern: Pattern) -> bool:
    first, *others = steps(values, pattern)
    if pattern == Pattern.MULTIPLES and first.denominator != 1:
        return False
    return all(step == first for step in others)


def judge_string(fractions: Iterable[Pair]) -> Verdict:
    values = values_of(fractions)
    if len(values) < SHORTEST_STRING:
        return Verdict(Mistake.TOO_FEW)
    if len(set(values)) > 1:
        return Verdict(Mistake.NOT_EQUIVALENT)
    return Verdict(Mistake.EQUALS_ONE if values[0] == 1 else None)


def judge_run(fractions: Iterable[Pair], pattern: Pattern | str | None = None) -> Verdict:
    """A run in the pattern named, or in any of the three when none is."""
    patterns = ALL_PATTERNS if pattern is None else (Pattern(pattern),)
    values = values_of(fractions)
    if len(values) < SHORTEST_RUN:
        return Verdict(Mistake.TOO_FEW)
    if len(set(values)) < len(values):
        return Verdict(Mistake.REPEATED_VALUE)
    return Verdict(None if any(_fits(values, each) for each in patterns) else Mistake.NO_PATTERN)


def judge_addition(
    existing: Sequence[Pair], fractions: Sequence[Pair], pattern: Pattern | str | None = None
) -> Verdict:
    """Fractions added to a run of this pattern, or to a string when there is none."""
    together = [*existing, *fractions]
    if pattern is None:
        return judge_string(together)
    pattern = Pattern(pattern)
    verdict = judge_run(together, pattern)
    # Filling every gap would make a good run with a smaller step, but a run keeps its own.
    if verdict.ok and _first_step(together, pattern) != _first_step(existing, pattern):
        return Verdict(Mistake.NO_PATTERN)
    return verdict


def _first_step(fractions: Sequence[Pair], pattern: Pattern) -> Fraction:
    return steps(values_of(fractions), pattern)[0]


def family_of(fractions: Sequence[Pair], pattern: Pattern | None = None) -> int | None:
    """A string's family is its first fraction's, and an equal-step run's is its step's.

    A run with uneven steps takes its first one, so that wrong runs count against a family just
    as right ones count for it.
    """
    values = values_of(fractions)
    if pattern is None:
        return values[0].denominator
    if pattern == Pattern.EQUAL_STEPS:
        return next((step.denominator for step in steps(values, pattern) if step), None)
    return None
