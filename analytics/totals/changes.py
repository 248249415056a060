"""When the past changes, the running totals that hold it must start again."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F

from analytics.models import Bookmark, Record
from classroom.models import Student
from classroom.signals import merging_students, students_leaving
from games.signals import games_changing_hands, history_changed


def listen() -> None:
    history_changed.connect(_history_changed)
    games_changing_hands.connect(_games_changing_hands)
    merging_students.connect(_merging)
    students_leaving.connect(_students_leaving)


@transaction.atomic
def start_again(student_ids: Iterable[int]) -> None:
    """Withdraw these students' figures until they have been recounted."""
    _interrupt()
    Record.objects.filter(pk__in=student_ids).update(version="", packed=b"", levels=None)


def _interrupt() -> None:
    """Make any step that has already read the log throw its work away and read again."""
    Bookmark.objects.update(revision=F("revision") + 1)


def _history_changed(student_ids: Iterable[int], **signal: Any) -> None:
    start_again(list(student_ids))


def _merging(kept: Student, **signal: Any) -> None:
    # They gain the classes that the other record has left, and need their totals as they were then.
    start_again([kept.pk])


def _games_changing_hands(
    kept: Student, duplicate: Student, game_ids: list[int], **signal: Any
) -> None:
    start_again([kept.pk, duplicate.pk])
    Record.objects.get_or_create(student=kept)
    # A claim has one mark, and these claims are about to be marked as the other record's.
    duplicate.marks.filter(game__in=game_ids).delete()


def _students_leaving(**signal: Any) -> None:
    # Otherwise a step could write rows for a child who is half erased, or miss that they left.
    _interrupt()
