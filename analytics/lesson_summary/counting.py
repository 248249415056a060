"""Bringing the running totals up to the end of a lesson, without waiting for the worker."""

import time
from collections.abc import Sequence

from analytics.models import Record
from analytics.totals.batch import countable_claims
from analytics.totals.steps import read_new_moves, recount_some
from classroom.models import Student
from games.models import Lesson

# After this long a page says that it is still counting, and asks again.
PATIENCE_SECONDS = 1.5


def count(lesson: Lesson, students: Sequence[Student]) -> bool:
    """Do some of the worker's job if need be, which is safe. Says whether all is now counted."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    records = Record.objects.filter(student__in=students).defer("packed")
    uncounted = countable_claims().filter(game__lesson__in=lesson.parts(), student__in=students)
    while True:
        recounting = next((record.pk for record in records.all() if not record.current), None)
        if not (recounting or uncounted.filter(mark=None).exists()):
            return True
        if time.monotonic() >= deadline:
            return False
        if recounting:
            recount_some(recounting)
        else:
            read_new_moves()
