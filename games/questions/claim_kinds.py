"""The kinds of claim that answering a question makes."""

from typing import TypedDict

from games.rules.claims import Claim, ClaimKind
from games.rules.meanings import (
    CommonFactor,
    JudgedPair,
    MissingFactor,
    MissingNumerator,
    Product,
    fraction_pairs,
)


class ProductDetail(TypedDict):
    one: int
    other: int
    given: int


class MissingFactorDetail(TypedDict):
    factor: int
    product: int
    given: int


class CommonFactorDetail(TypedDict):
    numbers: list[int]
    given: int


class MissingNumeratorDetail(TypedDict):
    fraction: list[int]
    bottom: int
    given: int


class EquivalentOrNotDetail(TypedDict):
    fractions: list[list[int]]
    given: bool


def _common_factor(detail: CommonFactorDetail, claim: Claim) -> CommonFactor:
    one, other = detail["numbers"]
    return CommonFactor((one, other), detail["given"])


def _missing_numerator(detail: MissingNumeratorDetail, claim: Claim) -> MissingNumerator:
    top, bottom = detail["fraction"]
    return MissingNumerator((top, bottom), detail["bottom"], detail["given"])


def _judged_pair(detail: EquivalentOrNotDetail, claim: Claim) -> JudgedPair:
    one, other = fraction_pairs(detail["fractions"])
    return JudgedPair((one, other), detail["given"])


PRODUCT = ClaimKind(
    name="product",
    detail=ProductDetail,
    means=lambda detail, _: Product(detail["one"], detail["other"], detail["given"]),
    phrase="games/questions/claims/product.html",
    usual_times=(None, 2700),
)
MISSING_FACTOR = ClaimKind(
    name="missing_factor",
    detail=MissingFactorDetail,
    means=lambda detail, _: MissingFactor(detail["factor"], detail["product"], detail["given"]),
    phrase="games/questions/claims/missing_factor.html",
    usual_times=(None, 2700),
)
QUOTIENT = ClaimKind(
    name="quotient",
    detail=MissingFactorDetail,
    means=MISSING_FACTOR.means,
    phrase="games/questions/claims/quotient.html",
    usual_times=(None, 3200),
)
COMMON_FACTOR = ClaimKind(
    name="common_factor",
    detail=CommonFactorDetail,
    means=_common_factor,
    phrase="games/questions/claims/common_factor.html",
    usual_times=(None, 5500),
)
MISSING_NUMERATOR = ClaimKind(
    name="missing_numerator",
    detail=MissingNumeratorDetail,
    means=_missing_numerator,
    phrase="games/questions/claims/missing_numerator.html",
    usual_times=(None, 7000),
)
EQUIVALENT_OR_NOT = ClaimKind(
    name="equivalent_or_not",
    detail=EquivalentOrNotDetail,
    means=_judged_pair,
    phrase="games/questions/claims/equivalent_or_not.html",
    usual_times=(None, 5500),
)
