"""Which lesson and game a child is at. Every game's page and every deal asks, so it is SQL."""

from classroom import sql
from classroom.models import Student
from games.models import Game, Lesson

_LESSON = sql.Columns(Lesson)
_GAME = sql.Columns(Game, without=["setup", "state"])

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
