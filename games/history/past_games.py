"""Games that have been played: listing them, and voiding one played under the wrong name."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from classroom.locks import lock
from games.engine import boards, writer
from games.models import Game
from games.signals import history_changed


@dataclass(frozen=True)
class Line:
    game: Game
    children: list[str]
    bots: int
    winners: list[str]
    winner_ids: list[int]


def dealt(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those of `games` that got past the waiting room, the latest first, ready for `line`."""
    return (
        games.filter(setup__isnull=False)
        .defer("setup", "state")
        .select_related("assignment", "group")
        .prefetch_related("seats__student")
        .order_by("-created_at", "-pk")
    )


def line(game: Game) -> Line:
    seats = game.seats.all()
    won = [seat for seat in seats if seat.won and len(seats) > 1]
    return Line(
        game=game,
        children=[boards.seat_name(seat) for seat in seats if not seat.bot_level],
        bots=sum(bool(seat.bot_level) for seat in seats),
        winners=[boards.seat_name(seat) for seat in won],
        winner_ids=[seat.student_id for seat in won if seat.student_id and not seat.left],
    )


@transaction.atomic
def set_voided(game: Game, voided: bool) -> None:
    """A voided game stays in the log, but counts in no report and toward no goal."""
    lock(game.assignment.school_class)
    if voided:
        writer.stop(game.pk)
    if Game.objects.filter(pk=game.pk, voided=not voided).update(voided=voided):
        students = game.seats.exclude(student=None).values_list("student", flat=True)
        history_changed.send(Game, student_ids=list(students))
