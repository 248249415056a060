"""The kinds of claim that the Equivalence Game makes. A fraction is `[top, bottom]`, as laid."""

from typing import TypedDict

from games.rules.claims import Claim, ClaimKind
from games.rules.meanings import Equivalents, NoFractionsLaid, Run, Total, fraction_pairs


class StringDetail(TypedDict):
    fractions: list[list[int]]


class RunDetail(StringDetail):
    pattern: str


class AdditionDetail(StringDetail):
    # The fractions that were joined, and their pattern if they are a run.
    existing: list[list[int]]
    pattern: str | None


class NoDetail(TypedDict):
    pass


class SumDetail(TypedDict):
    # Fractions and whole numbers.
    parts: list[list[int] | int]
    stated: list[int]


class TotalDetail(SumDetail):
    method: int


class ChallengeDetail(SumDetail):
    # The other player's total.
    challenged: list[int]


def _addition(detail: AdditionDetail, claim: Claim) -> Equivalents | Run:
    existing, added = fraction_pairs(detail["existing"]), fraction_pairs(detail["fractions"])
    if detail["pattern"]:
        return Run(existing + added, detail["pattern"])
    return Equivalents(existing[:1] + added)


def _total(detail: SumDetail, *, disputed: bool) -> Total:
    top, bottom = detail["stated"]
    return Total(
        fraction_pairs([part for part in detail["parts"] if not isinstance(part, int)]),
        tuple(part for part in detail["parts"] if isinstance(part, int)),
        (top, bottom),
        disputed,
    )


STRING = ClaimKind(
    name="string",
    detail=StringDetail,
    means=lambda detail, _: Equivalents(fraction_pairs(detail["fractions"])),
    phrase="games/equivalence/claims/string.html",
    usual_times=(14000, None),
)
RUN = ClaimKind(
    name="run",
    detail=RunDetail,
    means=lambda detail, _: Run(fraction_pairs(detail["fractions"]), detail["pattern"]),
    phrase="games/equivalence/claims/run.html",
    usual_times=(24000, None),
)
ADDITION = ClaimKind(
    name="addition",
    detail=AdditionDetail,
    means=_addition,
    phrase="games/equivalence/claims/addition.html",
    usual_times=(11000, None),
)
PICK_UP = ClaimKind(
    name="pick_up",
    detail=NoDetail,
    means=lambda _, claim: NoFractionsLaid(tuple(play["family"] for play in claim.open_plays)),
    phrase="games/equivalence/claims/pick_up.html",
    usual_times=(12000, None),
)
TOTAL = ClaimKind(
    name="total",
    detail=TotalDetail,
    means=lambda detail, _: _total(detail, disputed=False),
    phrase="games/equivalence/claims/total.html",
    usual_times=(None, 26000),
)
CHALLENGE = ClaimKind(
    name="challenge",
    detail=ChallengeDetail,
    means=lambda detail, _: _total(detail, disputed=True),
    phrase="games/equivalence/claims/challenge.html",
    usual_times=(None, 22000),
)

CLAIM_KINDS = (STRING, RUN, ADDITION, PICK_UP, TOTAL, CHALLENGE)
