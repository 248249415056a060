"""Keeps analytics' tables in step with the log.

Work goes in small steps. Each reads and computes outside any transaction, then writes in a short
one, and only if nothing else has written meanwhile. So any number of workers may run at once.
"""

from collections.abc import Callable, Iterable

import msgspec
from django.db import transaction

from analytics.models import Bookmark, Record
from analytics.totals.changes import start_again
from analytics.totals.position import Position
from analytics.totals.steps import read_new_moves, recount_some
from classroom.models import Student
from games.models import Move

# Recounting gives way after this many steps, so that it cannot crowd out other work.
RECOUNT_STEPS = 25


def moves_behind(most: int) -> int:
    position = Bookmark.objects.values_list("position", flat=True).first() or {}
    return Move.objects.filter(pk__gt=msgspec.convert(position, Position).last_move)[:most].count()


def catch_up() -> None:
    """Count every new move, and carry on with any student who is being recounted."""
    while read_new_moves():
        pass
    for _ in range(RECOUNT_STEPS):
        if not recount_some():
            return


def rebuild(
    student_ids: Iterable[int] | None = None,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> None:
    """Recount these students, or all, from the log. `progress` hears how many are done."""
    students = Student.objects.all()
    if student_ids is not None:
        students = students.filter(pk__in=list(student_ids))
    ids = list(students.order_by("pk").values_list("pk", flat=True))
    progress(0, len(ids))
    for done, student_id in enumerate(ids, start=1):
        # One at a time, so that the rest of the school's reports stay whole meanwhile.
        with transaction.atomic():
            start_again([student_id])
            if Student.objects.filter(pk=student_id, moves__isnull=False).exists():
                Record.objects.get_or_create(student_id=student_id)
        while read_new_moves() | recount_some(student_id):
            pass
        progress(done, len(ids))
