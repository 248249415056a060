"""Which times tables a number is in, and the verdict on naming one that two numbers share."""

from functools import lru_cache

from games.rules.verdicts import Mistake, Verdict

TIMES_TABLES = range(2, 13)
# What a child can press, for a factor or for its partner.
PAD = range(1, 13)


def table_factors(number: int) -> set[int]:
    """The factors that reach `number` within 12 × 12, without 1: for 48, {4, 6, 8, 12}."""
    return set(tables_of(number))


@lru_cache(maxsize=256)
def tables_of(number: int) -> frozenset[int]:
    return frozenset(factor for factor in TIMES_TABLES if in_table(number, factor))


def in_table(number: int, factor: int) -> bool:
    return number % factor == 0 and number // factor in PAD


def judge_common_factor(one: int, other: int, factor: int) -> Verdict:
    if factor < 1:
        raise ValueError(f"A factor is 1 or more, not {factor}.")
    if factor == 1:
        return Verdict(Mistake.FACTOR_ONE)
    if factor in tables_of(one) & tables_of(other):
        return Verdict()
    divides = (one % factor == 0, other % factor == 0)
    if all(divides):
        return Verdict(Mistake.BEYOND_TABLE)
    return Verdict(Mistake.ONE_CARD_ONLY if any(divides) else Mistake.NEITHER_CARD)
