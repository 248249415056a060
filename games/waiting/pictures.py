"""The shared pictures that right waiting answers fill, a piece each. Nobody's share is told."""

from collections import Counter
from datetime import datetime
from functools import lru_cache

from classroom import sql
from games.models import Game, Lesson
from games.rules.claims import QUICKEST_ANSWER_MS

_SEATS_THAT_COUNT = """
    SELECT game.id, ended_at, number FROM games_game AS game
    JOIN games_seat AS seat ON seat.game_id = game.id
    WHERE student_id IS NOT NULL AND NOT (game.voided OR game.deleted OR seat.voided)
"""
# Putting a mistake right earns a piece too. Tapping before the question can be read does not.
_BY_SEAT = f"""
    SELECT seat, COUNT(*) FROM games_move AS move
    WHERE game_id = %s AND waiting AND (
        SELECT mistake = '' AND (answer_ms IS NULL OR answer_ms >= {QUICKEST_ANSWER_MS})
        FROM games_claim WHERE move_id = move.id LIMIT 1
    ) GROUP BY seat
"""


def group_pieces(game: Game) -> int:
    """A lesson's group keeps its picture from one game to the next."""
    return _count("group_id", game.group_id) if game.group_id else _count("id", game.pk)


def class_pieces(lesson: Lesson) -> int:
    return sum(_count("lesson_id", pk) for pk in lesson.parts().values_list("pk", flat=True))


def _count(column: str, value: int) -> int:
    seats = sql.select(f"{_SEATS_THAT_COUNT} AND game.{column} = %s", value)
    earned = {
        game_id: _earned_by_the_end(game_id, ended_at) if ended_at else _earned(game_id)
        for game_id, ended_at in {row[:2] for row in seats}
    }
    return sum(earned[game_id][number] for game_id, _, number in seats)


def _earned(game_id: int) -> Counter[int]:
    return Counter(dict(sql.select(_BY_SEAT, game_id)))


# Or each question would take longer than the last, all through a lesson.
@lru_cache(maxsize=8192)
def _earned_by_the_end(game_id: int, ended_at: datetime) -> Counter[int]:
    return _earned(game_id)
