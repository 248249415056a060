"""Which play counts. A teacher can void a whole game, or one child's part in it."""

from django.db.models import Exists, OuterRef, Q

from games.models import Seat

_voided_part = Seat.objects.filter(game=OuterRef("game"), student=OuterRef("student"), voided=True)

# For any row that has a `game` and a `student`: a seat, a move, a claim or a mark.
NOT_VOID = Q(~Exists(_voided_part), game__voided=False)
# The same for a claim, in the plain SQL that waiting questions use.
CLAIM_NOT_VOID = """NOT EXISTS (
    SELECT 1 FROM games_seat JOIN games_game ON games_game.id = games_seat.game_id
    WHERE games_game.id = games_claim.game_id AND (
        games_game.voided OR games_game.deleted
        OR games_seat.voided AND games_seat.student_id = games_claim.student_id
    )
)"""
