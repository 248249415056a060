"""Which play counts. A teacher can void a whole game, or one child's part in it."""

from django.db.models import Exists, OuterRef, Q

from games.models import Seat

_voided_part = Seat.objects.filter(game=OuterRef("game"), student=OuterRef("student"), voided=True)

# For any row that has a `game` and a `student`: a seat, a move, a claim or a mark.
NOT_VOID = Q(~Exists(_voided_part), game__voided=False)
