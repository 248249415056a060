"""A student's games, each with how they did in it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from analytics.models import Outcome
from analytics.reports.figures import Figures, marks_behind
from analytics.reports.filters import Filters
from analytics.totals.tallies import Tally
from classroom import rolls
from classroom.models import Student
from games.models import Game, Seat
from games.right_answers import count_right_answers


class Played(NamedTuple):
    seat: Seat
    right_answers: int
    tally: Tally


def games_of(student: Student, filters: Filters) -> QuerySet[Seat]:
    """Their seats, newest first. Voided games are listed too, though they count for nothing."""
    seats = student.seats.filter(rolls.in_sight([student], "game__created_at"))
    if student.left_at:
        # Another class's game may have gone on after they left this one.
        ours = Q(game__assignment__school_class=student.seen_from)
        seats = seats.filter(ours | Q(game__ended_at__lte=student.left_at))
    return (
        seats.filter(filters.condition("game__created_at"))
        .exclude(game__status=Game.Status.WAITING)
        .select_related("game__assignment__school_class")
        .defer("game__setup", "game__state")
        .order_by("-game__created_at", "-pk")
    )


def with_tallies(seats: Iterable[Seat], figures: Figures, filters: Filters) -> list[Played]:
    listed = list(seats)
    in_these = Q(game__in=[seat.game_id for seat in listed])
    theirs = rolls.in_sight([figures.student], "created_at") & filters.condition("created_at")
    answers = count_right_answers(in_these & theirs, by="game")
    marks = marks_behind([figures], filters).filter(in_these)
    groups = marks.values_list("game", "outcome").annotate(Count("pk"))
    counts = Counter({(game, outcome): count for game, outcome, count in groups})

    def tally(game_id: int) -> Tally:
        right = counts[game_id, Outcome.RIGHT]
        return Tally(right, right + counts[game_id, Outcome.WRONG], counts[game_id, Outcome.MISSED])

    return [Played(seat, answers.get(seat.game_id, 0), tally(seat.game_id)) for seat in listed]
