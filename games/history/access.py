"""Which teachers may look into a game, and from whose seats."""

from typing import NamedTuple

from django.http import Http404

from classroom import rolls
from classroom.models import SchoolClass, Teacher
from games.models import Game


class Sight(NamedTuple):
    school_class: SchoolClass
    # The ids of the children whose parts they see. None for the whole game.
    only_students: set[int] | None


def sight_of(teacher: Teacher, game: Game) -> Sight:
    """Raises `Http404` for a teacher who may see none of it."""
    school_class = game.assignment.school_class
    if school_class.teachers.contains(teacher):
        return Sight(school_class, None)
    # A game that has outlived its class is seen from the seats of this teacher's own students.
    seated = game.seats.exclude(student=None).values_list("student", flat=True)
    seen = filter(None, (rolls.as_seen_by(teacher, pk) for pk in seated))
    own = {
        student.pk: their_class
        for student, their_class in seen
        if not student.left_at or (game.ended_at and game.ended_at <= student.left_at)
    }
    if not (school_class.deleted and own):
        raise Http404
    return Sight(next(iter(own.values())), set(own))
