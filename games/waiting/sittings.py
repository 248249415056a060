"""A child's waiting questions so far: those of a whole lesson, or of one game outside a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec

from classroom import sql
from games.engine.seats import Seated
from games.models import Game
from games.questions.cards import read
from games.waiting.offers import REMEMBERED, Asked

# By seat, because asked by student SQLite searches the child's whole history.
_LATEST = """
    SELECT move.game_id, prompt, data, created_at FROM games_seat AS seat
    JOIN games_move AS move ON move.game_id = seat.game_id AND move.seat = seat.number AND waiting
    WHERE seat.game_id IN ({games}) AND seat.student_id = %s
    ORDER BY move.id DESC LIMIT %s
"""
# Of all its parts: see `Lesson.parts`.
_OF_A_LESSON = """
    SELECT game.id FROM games_lesson AS lesson
    JOIN games_lesson AS part USING (school_class_id, started_at)
    JOIN games_game AS game ON game.lesson_id = part.id
    WHERE lesson.id = %s
"""


@dataclass(frozen=True)
class AskedSoFar:
    # Oldest first.
    history: list[Asked]
    in_this_game: int
    last_answered_at: datetime | None


def of(seat: Seated, game: Game) -> AskedSoFar:
    games, which = (_OF_A_LESSON, game.lesson_id) if game.lesson_id else ("%s", game.pk)
    latest = sql.select(_LATEST.format(games=games), which, seat.student_id, REMEMBERED)
    return AskedSoFar(
        history=[_asked_in(data) for _, _, data, _ in reversed(latest)],
        in_this_game=next((number for pk, number, *_ in latest if pk == game.pk), 0),
        last_answered_at=sql.read_time(latest[0][-1]) if latest else None,
    )


def already_answered(seat: Seated, number: int) -> Asked | None:
    rows = sql.select(
        "SELECT data FROM games_move WHERE waiting AND game_id = %s AND seat = %s AND prompt = %s",
        *(seat.game_id, seat.number, number),
    )
    return _asked_in(rows[0][0]) if rows else None


def asked_in(data: Mapping[str, Any]) -> Asked:
    """A waiting answer, from its row of the log."""
    return Asked(read(data["card"]), data["given"])


@lru_cache(maxsize=2048)
def _asked_in(data: str) -> Asked:
    return asked_in(msgspec.json.decode(data))
