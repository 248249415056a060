"""Which play counts. A teacher can void a whole game, or one child's part in it."""

from django.db.models import Exists, OuterRef, Q

from games.models import Seat

_voided_part = Seat.objects.filter(game=OuterRef("game"), student=OuterRef("student"), voided=True)

# For any row that has a `game` and a `student`: a seat, a move, a claim or a mark.
NOT_VOID = Q(~Exists(_voided_part), game__voided=False)
# The same in SQL, for a row of `games_claim`, and leaving out deleted games. It has no joins, which
# PostgreSQL can plan very badly on tables that are too new to have statistics.
CLAIM_COUNTS = """
    NOT (SELECT voided OR deleted FROM games_game WHERE id = games_claim.game_id)
    AND NOT COALESCE((
        SELECT voided FROM games_seat
        WHERE game_id = games_claim.game_id AND student_id = games_claim.student_id
    ), FALSE)
"""
