"""A child's waiting questions so far: those of a whole lesson, or of one game outside a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q

from games.models import Game, Move, Seat
from games.questions.cards import read
from games.waiting.offers import REMEMBERED, Asked


@dataclass(frozen=True)
class AskedSoFar:
    # Oldest first.
    history: list[Asked]
    in_this_game: int
    last_answered_at: datetime | None


def of(seat: Seat, game: Game) -> AskedSoFar:
    seats = [(game.pk, seat.number)]
    if game.lesson:
        theirs = Seat.objects.filter(game__lesson__in=game.lesson.parts(), student=seat.student_id)
        seats = list(theirs.values_list("game", "number"))
    # By seat, because asked by student SQLite searches the child's whole history.
    at_those_seats = reduce(or_, (Q(game=pk, seat=number) for pk, number in seats))
    moves = Move.objects.filter(at_those_seats, waiting=True).order_by("-pk")
    latest = list(moves.values_list("game", "prompt", "data", "created_at")[:REMEMBERED])
    return AskedSoFar(
        history=[asked_in(data) for _, _, data, _ in reversed(latest)],
        in_this_game=next((number for pk, number, *_ in latest if pk == game.pk), 0),
        last_answered_at=latest[0][-1] if latest else None,
    )


def asked_in(data: Mapping[str, Any]) -> Asked:
    """A waiting answer, from its row of the log."""
    return Asked(read(data["card"]), data["given"])
