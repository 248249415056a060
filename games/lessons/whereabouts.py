"""Which lesson and game a child is at. Every game's page and every deal asks, so it is SQL."""

from collections.abc import Collection
from typing import NamedTuple

from classroom import sql
from classroom.models import Student
from games.models import Assignment, Game, Group, Lesson

_LESSON = sql.Columns(Lesson)
_ASSIGNMENT = sql.Columns(Assignment)
_GROUP = sql.Columns(Group)
_GAME = sql.Columns(Game, without=["setup", "state", "prompts"])

_OF_THEIR_CLASSES = """
    ended_at IS NULL AND school_class_id IN (
        SELECT school_class_id FROM classroom_enrolment
        JOIN classroom_schoolclass AS class ON class.id = school_class_id
        WHERE student_id = %s AND ended_at IS NULL AND NOT class.deleted
    ) ORDER BY id DESC
"""
_PLACED_IN = """
    SELECT lesson.id FROM games_place
    JOIN games_group ON games_group.id = group_id
    JOIN games_lesson AS lesson ON lesson.id = games_group.lesson_id
    WHERE student_id = %s AND lesson.ended_at IS NULL
"""
_LATEST_SEATED = """
    NOT deleted AND EXISTS (
        SELECT 1 FROM games_seat AS seat
        WHERE game_id = games_game.id AND student_id = %s AND NOT seat."left"
    ) ORDER BY id DESC LIMIT 1
"""
_PLAYING = """
    SELECT student_id, game.id, group_id, assignment_id FROM games_seat AS seat
    JOIN games_game AS game ON game.id = seat.game_id
    WHERE lesson_id = %s AND ended_at IS NULL AND NOT seat."left" AND student_id IN
"""


class Playing(NamedTuple):
    student_id: int
    game_id: int
    group_id: int | None
    assignment_id: int


def lessons_open_to(student: Student) -> list[Lesson]:
    """Those of their classes that have not been ended, the newest first."""
    return _LESSON.where(_OF_THEIR_CLASSES, student.pk)


def game_of(lesson: Lesson, student: Student) -> Game | None:
    """The one that they are playing in this lesson."""
    condition = f"lesson_id = %s AND ended_at IS NULL AND {_LATEST_SEATED}"
    return _GAME.first(condition, lesson.pk, student.pk)


def lesson_game(student_id: int) -> Game | None:
    """Their latest game, over or not, in a live lesson that has them in a group."""
    return _GAME.first(f"lesson_id IN ({_PLACED_IN}) AND {_LATEST_SEATED}", student_id, student_id)


def group_of(lesson: Lesson, student: Student) -> Group | None:
    theirs = "SELECT group_id FROM games_place WHERE student_id = %s"
    group = _GROUP.first(f"lesson_id = %s AND id IN ({theirs}) ORDER BY id", lesson.pk, student.pk)
    if group:
        group.lesson = lesson
    return group


def latest_game(group: Group) -> Game | None:
    """A group plays one at a time, so no earlier one is still in play."""
    return _GAME.first("group_id = %s AND NOT deleted ORDER BY id DESC LIMIT 1", group.pk)


def playing(lesson: Lesson, students: Collection[Student]) -> list[Playing]:
    """Those of these children who are at a game of this lesson that is still in play."""
    ids = [student.pk for student in students]
    rows = sql.select(_PLAYING + sql.marks(ids), lesson.pk, *ids) if ids else []
    return [Playing(*row) for row in rows]


def read_again(lesson: Lesson) -> None:
    """What a teacher may have changed since it was loaded, and its assignment."""
    now = _LESSON.first("id = %s", lesson.pk)
    assignment = _ASSIGNMENT.first("id = %s", lesson.assignment_id)
    if not (now and assignment):
        raise Lesson.DoesNotExist
    lesson.paused, lesson.ended_at, lesson.warm_up_id = now.paused, now.ended_at, now.warm_up_id
    lesson.assignment, assignment.school_class = assignment, lesson.school_class
