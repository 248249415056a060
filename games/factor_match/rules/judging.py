"""The maths: which times tables a number is in, and the verdict on a call."""

from functools import lru_cache

from games.rules.claims import Mistake, Verdict

TIMES_TABLES = range(2, 13)
# What a child can press, for a factor or for its partner.
PAD = range(1, 13)


def table_factors(number: int) -> set[int]:
    """The factors that reach `number` within 12 × 12, without 1: for 48, {4, 6, 8, 12}."""
    return set(tables_of(number))


@lru_cache(maxsize=256)
def tables_of(number: int) -> frozenset[int]:
    return frozenset(
        factor for factor in TIMES_TABLES if number % factor == 0 and number // factor in PAD
    )


def judge_call(target: int, card: int, factor: int) -> Verdict:
    """The verdict on playing `card` on `target` and calling `factor`."""
    if factor < 1:
        raise ValueError(f"A factor is 1 or more, not {factor}.")
    if factor == 1:
        return Verdict(Mistake.FACTOR_ONE)
    if factor in tables_of(target) & tables_of(card):
        return Verdict()
    divides = (target % factor == 0, card % factor == 0)
    if all(divides):
        return Verdict(Mistake.BEYOND_TABLE)
    return Verdict(Mistake.ONE_CARD_ONLY if any(divides) else Mistake.NEITHER_CARD)


def judge_change(factor: int, card: int) -> Verdict:
    """The verdict on playing `card` after a Change named `factor`. Only the card is judged."""
    # The named factor stands in for a target that is surely in its own table.
    return judge_call(factor, card, factor)
