"""The shared pictures that right waiting answers fill, a piece each. Nobody's share is told."""

from classroom import sql
from games.models import Game, Lesson
from games.rules.claims import QUICKEST_ANSWER_MS

# Putting a mistake right earns a piece too. Tapping before the question can be read does not.
_PIECES = f"""
    SELECT COUNT(*) FROM games_game AS game
    JOIN games_move AS move ON move.game_id = game.id AND move.waiting
    JOIN games_claim AS claim ON claim.move_id = move.id
    JOIN games_seat AS seat ON seat.game_id = game.id AND seat.student_id = claim.student_id
    WHERE mistake = '' AND (answer_ms IS NULL OR answer_ms >= {QUICKEST_ANSWER_MS})
    AND NOT (game.voided OR game.deleted OR seat.voided)
"""


def group_pieces(game: Game) -> int:
    """A lesson's group keeps its picture from one game to the next."""
    return _count("group_id", game.group_id) if game.group_id else _count("id", game.pk)


def class_pieces(lesson: Lesson) -> int:
    return sum(_count("lesson_id", pk) for pk in lesson.parts().values_list("pk", flat=True))


def _count(column: str, value: int) -> int:
    pieces: int = sql.select(f"{_PIECES} AND game.{column} = %s", value)[0][0]
    return pieces
