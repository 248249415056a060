"""The two kinds of step. Each says whether there may be more to do."""

import time
from collections import defaultdict

import msgspec
from django.db import transaction
from django.db.models import F, Q

from analytics.models import Baseline, Bookmark, LeavingRecord, Mark, PastLevels, Record, Week
from analytics.totals.batch import Batch, countable_claims
from analytics.totals.position import Position
from analytics.totals.running import VERSION, RunningTotals
from classroom.models import School, Student
from games.live.threads import give_way
from games.models import Claim, Move

# These bound how long a step holds SQLite's one write lock, which games also need.
# Shorter steps cost more in all, since each unpacks and rewrites every mover's whole record.
MOVES_A_STEP = 800
MOVERS_A_STEP = 150
DELETIONS_A_STEP = 900


def read_new_moves() -> bool:
    """Fold the next moves of the log into the records that are current."""
    batch = Batch(_bookmark())
    position = msgspec.convert(batch.bookmark.position, Position)
    movers = Move.objects.order_by("pk").values_list("pk", "student")
    # Late moves are read second. A child's moves commit in order, so having seen a later one
    # we are sure to see the earlier.
    new = list(movers.filter(pk__gt=position.last_move)[:MOVES_A_STEP])
    late = [move for gaps in position.late() for move in movers.filter(gaps)[:MOVES_A_STEP]]
    moves = _one_step(late + new)
    reached = position.after([pk for pk, _ in moves], time.time())
    if reached == position:
        return False
    batch.bookmark.position = msgspec.to_builtins(reached)

    by_student = defaultdict(list)
    for move_id, student_id in moves:
        if student_id is not None:
            by_student[student_id].append(move_id)
    _fold_moves(batch, by_student)
    saved = batch.save()
    return not saved or len(moves) < len(late + new) or len(moves) == MOVES_A_STEP


def recount_some(student_id: int | None = None) -> bool:
    """Take one student whose record is not current a step further."""
    waiting = Record.objects.filter(
        Q(version__lt=VERSION) | Q(version__gt=VERSION) | Q(version=VERSION, complete=False),
        student__deleted=False,
    )
    if student_id is not None:
        waiting = waiting.filter(pk=student_id)
    if not waiting.exists():
        return False
    batch = Batch(_bookmark())
    # Read after the bookmark, as everything that a step relies on must be.
    if record := waiting.order_by("complete", "pk").first():
        if record.version == VERSION:
            _count_on(batch, record)
        else:
            _clear(batch, record.pk)
        batch.save()
    return True


def _one_step(moves: list[tuple[int, int | None]]) -> list[tuple[int, int | None]]:
    movers = set()
    for place, (_, student_id) in enumerate(moves[:MOVES_A_STEP]):
        movers.add(student_id)
        if len(movers) > MOVERS_A_STEP:
            return moves[:place]
    return moves[:MOVES_A_STEP]


def _bookmark() -> Bookmark:
    time_zone = School.load().time_zone
    bookmark, _ = Bookmark.objects.get_or_create(pk=1, defaults={"time_zone": time_zone})
    if bookmark.time_zone != time_zone:
        # Weeks now begin at another moment.
        with transaction.atomic():
            Bookmark.objects.update(time_zone=time_zone, revision=F("revision") + 1)
            Record.objects.update(version="")
        bookmark.refresh_from_db()
    return bookmark


def _fold_moves(batch: Batch, moves: dict[int, list[int]]) -> None:
    records = Record.objects.in_bulk(moves)
    deleted = set(Student.with_deleted.filter(deleted=True).values_list("pk", flat=True))
    following: dict[int, RunningTotals] = {}
    for student_id, move_ids in moves.items():
        record = records.get(student_id)
        if student_id in deleted or (record and record.version != VERSION):
            continue
        give_way()
        progress = record.unpack() if record else RunningTotals()
        if move_ids[0] <= progress.last_move:
            # Order matters to the model, and a later move is already in.
            batch.records.append(Record(student_id=student_id))
        elif record is None or record.complete:
            following[student_id] = progress

    claims: dict[int, list[Claim]] = {student_id: [] for student_id in following}
    for claim in countable_claims().filter(move__in=[pk for s in following for pk in moves[s]]):
        claims[claim.student_id].append(claim)
    batch.look_up_leavings(following)
    for student_id, progress in following.items():
        batch.fold(progress, claims[student_id], moves[student_id])
        batch.records.append(Record.holding(student_id, progress))


def _clear(batch: Batch, student_id: int) -> None:
    marks = Mark.objects.filter(student=student_id).values_list("pk", flat=True)
    old = list(marks[:DELETIONS_A_STEP])
    batch.discarded.append(Mark.objects.filter(pk__in=old))
    if len(old) < DELETIONS_A_STEP:
        batch.discarded.append(Week.objects.filter(student=student_id))
        batch.discarded.append(PastLevels.objects.filter(student=student_id))
        batch.discarded.append(Baseline.objects.filter(student=student_id))
        batch.discarded.append(LeavingRecord.objects.filter(student=student_id))
        batch.records.append(Record.holding(student_id, RunningTotals(), complete=False))


def _count_on(batch: Batch, record: Record) -> None:
    progress = record.unpack()
    # Moves past the bookmark are left for `read_new_moves`.
    last_move = msgspec.convert(batch.bookmark.position, Position).last_move
    ahead = Move.objects.filter(student=record.pk, pk__gt=progress.last_move, pk__lte=last_move)
    move_ids = list(ahead.order_by("pk").values_list("pk", flat=True)[:MOVES_A_STEP])
    batch.look_up_leavings([record.pk])
    batch.fold(progress, countable_claims().filter(move__in=move_ids), move_ids)
    complete = len(move_ids) < MOVES_A_STEP
    batch.records.append(Record.holding(record.pk, progress, complete=complete))
