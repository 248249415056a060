"""A game's seats as play reads them: plain values, which are quicker to make than models."""

from datetime import datetime
from typing import Any, NamedTuple

from classroom import sql
from classroom.models import Student

_OF_A_GAME = """
    SELECT seat.id, number, bot_level, seat."left", voided, seen_at, seat.student_id,
        school_class_id, display_name, no_timers, shared_device, language, COALESCE(badge, '')
    FROM games_seat AS seat
    LEFT JOIN classroom_student ON classroom_student.id = seat.student_id
    LEFT JOIN games_collection ON games_collection.student_id = seat.student_id
    WHERE game_id = %s ORDER BY number
"""


class SeatedChild(NamedTuple):
    pk: int
    school_class_id: int
    display_name: str
    no_timers: bool
    shared_device: str
    language: str
    badge: str


AnyChild = Student | SeatedChild


class Seated:
    """One row of `Seat`, and its child. To change it, write the row and read the seats again."""

    def __init__(self, game_id: int, row: tuple[Any, ...]) -> None:
        self.game_id = game_id
        self.pk: int = row[0]
        self.number: int = row[1]
        self.bot_level: str = row[2]
        self.left: bool = row[3]
        self.voided: bool = row[4]
        self.seen_at: datetime = sql.read_time(row[5])
        self.student_id: int | None = row[6]
        self.student = child = SeatedChild(*row[6:]) if self.student_id else None
        self.has_child = child is not None and not self.left
        self.language = child.language if child else ""
        # The device that its child now shares with others. Empty if they have their own.
        self.shared_device = child.shared_device if child and not self.left else ""


def seats_of(game_id: int) -> list[Seated]:
    return [Seated(game_id, row) for row in sql.select(_OF_A_GAME, game_id)]
