"""Games that have been played: listing them, and voiding one played under the wrong name."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from classroom.locks import lock_classes
from games.engine import stand_ins, writer
from games.engine.players import seat_name
from games.engine.refusals import MoveRefused
from games.models import Game, Seat
from games.signals import history_changed


@dataclass(frozen=True)
class GameLine:
    game: Game
    children: list[str]
    bots: int
    winners: list[str]
    winner_ids: list[int]
    voided_parts: list[Seat]


def dealt(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those of `games` that got past the waiting room, the latest first, ready for `lines`."""
    return (
        games.filter(setup__isnull=False)
        .defer("setup", "state")
        .select_related("assignment", "group")
        .prefetch_related("seats__student")
        .order_by("-created_at", "-pk")
    )


def lines(games: Iterable[Game]) -> list[GameLine]:
    games = list(games)
    winners = [seat for game in games for seat in game.seats.all() if seat.won]
    not_their_own = stand_ins.wins_among(winners)
    return [_line(game, not_their_own) for game in games]


def _line(game: Game, not_their_own: set[Seat]) -> GameLine:
    seats = game.seats.all()
    won = {seat: seat_name(seat) for seat in seats if seat.won and len(seats) > 1}
    return GameLine(
        game=game,
        children=[seat_name(seat) for seat in seats if not seat.bot_level],
        bots=sum(bool(seat.bot_level) for seat in seats),
        winners=[
            stand_ins.bot_for(name) if seat in not_their_own else name for seat, name in won.items()
        ],
        winner_ids=[seat.student_id for seat in won.keys() - not_their_own if seat.student_id],
        voided_parts=[seat for seat in seats if seat.voided and seat.student_id],
    )


@transaction.atomic
def set_voided(game: Game, voided: bool) -> None:
    """A voided game stays in the log, but counts in no report and toward no goal."""
    lock_classes([game.assignment.school_class_id])
    if voided:
        writer.stop(game.pk)
    if Game.objects.filter(pk=game.pk, voided=not voided).update(voided=voided):
        students = game.seats.exclude(student=None).values_list("student", flat=True)
        history_changed.send(Game, student_ids=list(students))


@transaction.atomic
def set_part_voided(game: Game, student_id: int, voided: bool) -> None:
    """Void or restore one child's part. Whatever the others' answers counted for, they still do."""
    lock_classes([game.assignment.school_class_id])
    if voided:
        # They may have given up the seat already.
        with suppress(MoveRefused):
            writer.leave(game.pk, student_id)
    freed = not voided and Game.objects.filter(pk=game.pk, voided=True).update(voided=False)
    if freed:
        game.seats.exclude(student=None).update(voided=True)
    if game.seats.filter(student=student_id, voided=not voided).update(voided=voided):
        history_changed.send(Game, student_ids=[student_id])
