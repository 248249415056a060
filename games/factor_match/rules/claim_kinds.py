"""The kinds of claim that Factor Match makes."""

from typing import TypedDict

from games.factor_match.rules.cards import numbers
from games.rules.claims import Claim, ClaimKind
from games.rules.meanings import Match, MissedMatch, MissingFactor, OpenPlay


class ChangeMatchDetail(TypedDict):
    card: int
    factor: int


class CallDetail(ChangeMatchDetail):
    target: int
    previous_target: int | None


class CompletionDetail(TypedDict):
    card: int
    factor: int
    given: int


class MissedMatchDetail(TypedDict):
    # One of these is set: the target, or the factor that a Change named.
    target: int | None
    named: int | None


def _open_plays(claim: Claim) -> tuple[OpenPlay, ...]:
    return tuple((card, factor) for card, factor in claim.open_plays)


def _match(
    detail: ChangeMatchDetail,
    claim: Claim,
    target: int | None = None,
    previous_target: int | None = None,
) -> Match:
    return Match(
        card=detail["card"],
        factor=detail["factor"],
        target=target,
        previous_target=previous_target,
        held=tuple(numbers(claim.hand)),
        open_plays=_open_plays(claim),
    )


CALL = ClaimKind(
    name="call",
    detail=CallDetail,
    means=lambda detail, claim: _match(detail, claim, detail["target"], detail["previous_target"]),
    phrase="games/factor_match/claims/call.html",
    usual_times=(6500, 1900),
)
CHANGE_MATCH = ClaimKind(
    name="change_match",
    detail=ChangeMatchDetail,
    means=_match,
    phrase="games/factor_match/claims/change_match.html",
    usual_times=(4800, None),
)
COMPLETION = ClaimKind(
    name="completion",
    detail=CompletionDetail,
    means=lambda detail, _: MissingFactor(
        detail["factor"], detail["card"], detail["given"], chosen=True
    ),
    phrase="games/factor_match/claims/completion.html",
    usual_times=(None, 2300),
    follows_another=True,
)
MISSED_MATCH = ClaimKind(
    name="missed_match",
    detail=MissedMatchDetail,
    means=lambda detail, claim: MissedMatch(target=detail["target"], open_plays=_open_plays(claim)),
    phrase="games/factor_match/claims/missed_match.html",
    usual_times=(8000, None),
)

CLAIM_KINDS = (CALL, CHANGE_MATCH, COMPLETION, MISSED_MATCH)
