"""What games does when the classroom changes."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from classroom import batches
from classroom.models import SchoolClass, Student
from classroom.signals import (
    about_to_merge,
    merging_students,
    students_deleted,
    students_leaving,
    students_signed_out,
)
from games.collection import actions as collections
from games.collection import counting
from games.engine import writer
from games.engine.refusals import MoveRefused
from games.history import deleting, merging
from games.live import push
from games.models import Place, Presence, Seat


@receiver(students_signed_out)
def close_sockets(student_ids: list[int], **rest: Any) -> None:
    # Any of them who is still signed in on another device is soon seen again.
    Presence.objects.filter(student__in=student_ids).delete()
    push.check_sessions(student_ids)


@receiver(students_leaving)
def give_up_seats(students: list[Student], school_class: SchoolClass | None, **rest: Any) -> None:
    places = Place.objects.filter(student__in=students, group__lesson__ended_at=None)
    seats = Seat.objects.filter(student__in=students, left=False, game__ended_at=None)
    if school_class:
        places = places.filter(group__lesson__school_class=school_class)
        seats = seats.filter(game__assignment__school_class=school_class)
    places.delete()
    for game_id, student_id in seats.order_by("game").values_list("game", "student"):
        # They may be giving it up themselves at this moment.
        with suppress(MoveRefused):
            writer.leave(game_id, student_id)


@receiver(about_to_merge)
def count_collections(students: list[Student], **rest: Any) -> None:
    # One who has never looked at theirs may have a year of claims to count.
    for student in Student.objects.filter(pk__in=[student.pk for student in students]):
        counting.count_all(student)


@receiver(merging_students)
def hand_over(kept: Student, duplicate: Student, **rest: Any) -> None:
    collections.merge(kept, duplicate)
    merging.hand_over(kept, duplicate)


@receiver(students_deleted)
def hide_their_games(**rest: Any) -> None:
    batches.take(deleting.hide())
