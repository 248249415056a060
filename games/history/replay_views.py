"""Stepping through a game that has ended. A teacher sees each hand, and a child only their own."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from classroom.access import StudentRequest, TeacherRequest, student_required, teacher_required
from classroom.models import SchoolClass
from games.engine import boards, replay, stand_ins
from games.engine.players import players_of, seat_name
from games.engine.snapshot import Snapshot
from games.history.access import sight_of
from games.models import Claim, Game, Move
from games.rules.hints import ASKING
from games.voided import NOT_VOID

ENDED = Game.objects.filter(ended_at__isnull=False, setup__isnull=False).select_related(
    "assignment__school_class"
)


@dataclass(frozen=True)
class MoveLine:
    """One move in the list beside the board."""

    number: int
    seat_name: str
    by_stand_in: bool
    claims: list[Claim]
    asked_for_a_hint: bool

    @property
    def name(self) -> str:
        return stand_ins.bot_for(self.seat_name) if self.by_stand_in else self.seat_name

    @property
    def has_mistake(self) -> bool:
        return any(claim.mistake for claim in self.claims)


@require_safe
def page(request: HttpRequest, game_id: int) -> HttpResponseBase:
    return (_for_teacher if request.user.is_authenticated else _for_child)(request, game_id=game_id)


@teacher_required
def _for_teacher(request: TeacherRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(ENDED, pk=game_id)
    return _show(request, game, *sight_of(request.user, game))


@student_required
def _for_child(request: StudentRequest, game_id: int) -> HttpResponse:
    # A voided game may have been played by someone else under this child's name.
    game = get_object_or_404(ENDED, pk=game_id, seats__in=request.student.seats.filter(NOT_VOID))
    return _show(request, game, None, only_students={request.student.pk})


def _show(
    request: HttpRequest,
    game: Game,
    school_class: SchoolClass | None,
    only_students: set[int] | None,
) -> HttpResponse:
    """For a teacher, within `school_class`. `only_students` limits whose hands and claims show."""
    snapshot = Snapshot.load(game.pk)
    steps = replay.steps(game, for_showing=True)
    moves = [step.move for step in steps if step.move]
    meanwhile = _waiting_answers(game, moves, only_students)
    lines = [
        MoveLine(
            number=number,
            seat_name=seat_name(snapshot.seats[move.seat]),
            by_stand_in=move.actor == Move.Actor.STAND_IN,
            claims=list(move.claims.all())
            if not only_students or move.student_id in only_students
            else [],
            asked_for_a_hint=move.data.get("action") == ASKING
            and (not only_students or move.student_id in only_students),
        )
        for number, move in enumerate(moves, start=1)
    ]

    number = _asked_step(request, moves, meanwhile, len(steps))
    step = steps[number - 1]
    shown_move = step.move or (moves[-1] if moves else None)
    seat = snapshot.seats[shown_move.seat if shown_move else 0]
    if only_students and seat.student_id not in only_students:
        seat = next(seat for seat in snapshot.seats if seat.student_id in only_students)
    snapshot.set_state(step.state)
    players = players_of(snapshot, replay=True)

    context = {
        "layout": "class.html" if school_class else "student.html",
        "school_class": school_class,
        "entry": game.entry,
        "ended_at": game.ended_at,
        "game_id": game.pk,
        "voided": game.voided or seat.voided,
        # No class lists this game any more, so it is voided from here.
        "own_seats": [each for each in snapshot.seats if each.student_id in only_students]
        if school_class and only_students
        else [],
        "all_voided": game.voided,
        "board": mark_safe(boards.render(snapshot, seat, replay=True)),
        "whose_hand": seat_name(seat),
        "lines": lines,
        "line": lines[number - 1] if step.move else None,
        "meanwhile": meanwhile[number],
        "number": number,
        "last": len(steps),
        "next_mistake": next((line for line in lines[number:] if line.has_mistake), None),
        "winners": [player.winner for player in players if player.winner],
    }
    return render(request, "games/replay.html", context)


def _waiting_answers(
    game: Game, moves: list[Move], only_students: set[int] | None
) -> defaultdict[int, list[Claim]]:
    """By the step during which each was given."""
    claims = game.claims.filter(move__waiting=True).select_related("move", "student")
    sequences = [move.sequence for move in moves]
    by_step = defaultdict(list)
    for claim in claims.order_by("pk"):
        if only_students is None or claim.student_id in only_students:
            by_step[bisect_right(sequences, claim.move.sequence) + 1].append(claim)
    return by_step


def _asked_step(
    request: HttpRequest, moves: list[Move], meanwhile: dict[int, list[Claim]], last: int
) -> int:
    """`?step=` counts from 1; `?move=` is a move's id, for links from a claim."""
    by_id = {str(move.pk): number for number, move in enumerate(moves, start=1)}
    by_id |= {str(each.move_id): number for number, given in meanwhile.items() for each in given}
    by_step = {str(number): number for number in range(1, last + 1)}
    return by_id.get(request.GET.get("move", "")) or by_step.get(request.GET.get("step", ""), 1)
