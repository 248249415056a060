"""What games does when the classroom changes."""

from typing import Any

from django.dispatch import receiver

from classroom.models import SchoolClass, Student
from classroom.signals import (
    clearing_class,
    erasing_student,
    merging_students,
    student_leaving,
    students_signed_out,
)
from games.engine import writer
from games.history import merging, retention
from games.live import push
from games.models import Game, Presence, Seat


@receiver(students_signed_out)
def close_sockets(student_ids: list[int], **rest: Any) -> None:
    # Any of them who is still signed in on another device is soon seen again.
    Presence.objects.filter(student__in=student_ids).delete()
    push.check_sessions(student_ids)


@receiver(student_leaving)
def give_up_seats(student: Student, school_class: SchoolClass | None, **rest: Any) -> None:
    places = student.places.filter(group__lesson__ended_at=None)
    seats = student.seats.filter(left=False, game__ended_at=None)
    if school_class:
        places = places.filter(group__lesson__school_class=school_class)
        seats = seats.filter(game__assignment__school_class=school_class)
    places.delete()
    for seat in seats:
        writer.leave(seat.game_id, student.pk)


@receiver(erasing_student)
def delete_own_games(student: Student, **rest: Any) -> None:
    """A game outlives a child only so that the other children in it can replay it."""
    shared = Seat.objects.filter(game__seats__student=student, student__isnull=False)
    shared = shared.exclude(student=student)
    Game.objects.filter(seats__student=student).exclude(pk__in=shared.values("game")).delete()
    student.moves.filter(waiting=True).delete()


@receiver(merging_students)
def hand_over_games(kept: Student, duplicate: Student, **rest: Any) -> None:
    merging.hand_over(kept, duplicate)


@receiver(clearing_class)
def keep_games_of_those_who_stay(school_class: SchoolClass, **rest: Any) -> None:
    """A game outlives its class if one of its children does, and keeps its assignment's title."""
    games = Game.objects.filter(assignment__school_class=school_class)
    games.exclude(pk__in=Seat.objects.exclude(student=None).values("game")).delete()
    games.update(lesson=None, group=None)
    school_class.lessons.all().delete()
    retention.forget_deleted_classes()
