"""Adding to the log, for a move of a game and for the answer to a waiting question alike."""

from collections.abc import Iterable
from typing import Any

from classroom import sql
from games import catalogue
from games.engine.messages import UNTIMED, Times
from games.engine.seats import Seated
from games.engine.snapshot import Snapshot
from games.models import Claim, Move
from games.rules import claims


def add(
    snapshot: Snapshot,
    seat: Seated,
    data: dict[str, Any],
    made: Iterable[claims.Claim],
    times: Times,
    *,
    prompt: int,
    actor: Move.Actor = Move.Actor.STUDENT,
    waiting: bool = False,
) -> None:
    """A move by a bot or a stand-in has no student, and its claims are not kept."""
    student_id = seat.student_id if actor == Move.Actor.STUDENT else None
    whose = {"game_id": seat.game_id, "student_id": student_id, "created_at": snapshot.now}
    move_id = sql.insert(
        Move,
        **whose,
        sequence=snapshot.game.sequence,
        seat=seat.number,
        prompt=prompt,
        actor=actor.value,
        data=data,
        waiting=waiting,
    )
    if student_id is None:
        return
    # With friends looking on and chipping in, a time says nothing about recall.
    in_company = bool(seat.shared_device)
    for claim in made:
        fields = _fields(claim, UNTIMED if in_company else times)
        sql.insert(Claim, **whose, move_id=move_id, in_company=in_company, **fields)


def claim_row(claim: claims.Claim, move: Move, times: Times) -> Claim:
    """Unsaved, for a history that is written all at once."""
    return Claim(
        game_id=move.game_id,
        move=move,
        student_id=move.student_id,  # type: ignore[misc]
        created_at=move.created_at,
        **_fields(claim, times),
    )


def _fields(claim: claims.Claim, times: Times) -> dict[str, Any]:
    recalled = catalogue.claim_kinds()[claim.kind].follows_another
    return {
        "kind": claim.kind,
        "question": claim.question,
        "answer": claim.answer,
        "expected": claim.expected,
        "mistake": claim.verdict.mistake or "",
        "times_table": claim.times_table,
        "family": claim.family,
        "try_number": claim.try_number,
        "help": claim.help,
        "telling": claim.telling,
        "find_ms": None if recalled else times.find,
        "answer_ms": times.recall if recalled else times.answer,
        "detail": claim.detail,
        "hand": claim.hand,
        "open_plays": claim.open_plays,
    }
