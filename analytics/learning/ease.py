"""How easy each item is before anything is known about the child, on the probit scale.

These follow the usual order of difficulty and were not fitted to data. A child's own answers
soon outweigh them.
"""

from math import log2

_TABLE_COST = {
    2: 0.0,
    10: 0.0,
    5: 0.15,
    11: 0.2,
    3: 0.25,
    4: 0.35,
    9: 0.45,
    6: 0.5,
    7: 0.55,
    8: 0.55,
    12: 0.55,
}
_USUAL_COST = sum(_TABLE_COST.values()) / len(_TABLE_COST)
_EASIEST_FACT = 2.2
_SQUARE_BONUS = 0.2

USUAL_MULTIPLIER = 4
RUN = 0.9
SUM = 0.3


def of_fact(one: int, other: int) -> float:
    bonus = _SQUARE_BONUS if one == other else 0.0
    return _EASIEST_FACT - _TABLE_COST[one] - _TABLE_COST[other] + bonus


def of_table(number: int) -> float:
    return _EASIEST_FACT - _TABLE_COST[number] - _USUAL_COST


def of_equivalence(denominator: int, multiplier: int = USUAL_MULTIPLIER) -> float:
    return 2.0 - 0.15 * log2(denominator) - 0.15 * log2(multiplier)
