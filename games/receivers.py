"""What games does when the classroom changes."""

from typing import Any

from django.dispatch import receiver

from classroom.models import Student
from classroom.signals import erasing_student, student_leaving, students_signed_out
from games.engine import writer
from games.live import push
from games.models import Game, Presence, Seat


@receiver(students_signed_out)
def close_sockets(student_ids: list[int], **rest: Any) -> None:
    # Any of them who is still signed in on another device is soon seen again.
    Presence.objects.filter(student__in=student_ids).delete()
    push.check_sessions(student_ids)


@receiver(student_leaving)
def give_up_seats(student: Student, **rest: Any) -> None:
    student.places.filter(group__lesson__ended_at=None).delete()
    for seat in student.seats.filter(left=False, game__ended_at=None):
        writer.leave(seat.game_id, student.pk)


@receiver(erasing_student)
def delete_own_games(student: Student, **rest: Any) -> None:
    """A game outlives a child only so that the other children in it can replay it."""
    shared = Seat.objects.filter(game__seats__student=student, student__isnull=False)
    shared = shared.exclude(student=student)
    Game.objects.filter(seats__student=student).exclude(pk__in=shared.values("game")).delete()
