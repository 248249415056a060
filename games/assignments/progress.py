"""How far each child has got with each assignment."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models import Enrolment, Student
from games.engine.stand_ins import ASKS_FOR_A_HINT
from games.models import Assignment, Claim, Game, Move, Seat
from games.right_answers import RIGHT_ANSWER, RIGHT_AT_ANY_SPEED
from games.voided import NOT_VOID


class Status(models.TextChoices):
    DONE = "done", _("Done")
    STARTED = "started", _("Started")
    NOT_STARTED = "not_started", _("Not started")
    LATE = "late", _("Late")


@dataclass(frozen=True)
class WorkDone:
    all: int = 0
    all_on_time: int = 0
    # As version 1 counted, up to the upgrade, so that no child loses a goal by it.
    earlier: int = 0
    earlier_on_time: int = 0


# By an assignment's id and a student's.
ByWhom = dict[tuple[int, int], WorkDone]


@dataclass(frozen=True)
class Progress:
    assignment: Assignment
    student: Student
    status: Status
    right_answers: int
    games_finished: int
    # Done, but not by the end of the due date.
    done_late: bool

    @property
    def done_by_quick_answers(self) -> bool:
        """The goal was reached while answers too quick to be read still counted, and it stands."""
        return self.status == Status.DONE and self.right_answers < (self.assignment.goal or 0)


def progress_of(
    assignments: Sequence[Assignment], students: Sequence[Student]
) -> dict[int, list[Progress]]:
    """For each assignment's id, the progress of those of `students` who were set it.

    A student who has left is as they stood then. It takes four queries.
    Days are those of the current time zone, which is the school's.
    """
    due_on = F("game__assignment__due_on")
    answers = _right_answers(assignments, students, Q(created_at__date__lte=due_on))
    games = _games(assignments, students, Q(game__ended_at__date__lte=due_on))
    return {
        assignment.pk: [_progress(assignment, student, answers, games) for student in asked]
        for assignment, asked in _who_was_set(assignments, students, games).items()
    }


def status_counts(
    assignments: Sequence[Assignment], students: Sequence[Student]
) -> dict[Assignment, dict[Status, int]]:
    """`count_by_status` for each assignment, from only the work that decides a status."""
    with_goals = [assignment for assignment in assignments if assignment.goal]
    answers = _right_answers(with_goals, students) if with_goals else {}
    games = _games(assignments, students)
    return {
        assignment: _counts([_status(assignment, student, answers, games) for student in asked])
        for assignment, asked in _who_was_set(assignments, students, games).items()
    }


def count_by_status(progress: Sequence[Progress]) -> dict[Status, int]:
    return _counts([each.status for each in progress])


def _counts(statuses: list[Status]) -> dict[Status, int]:
    return {status: statuses.count(status) for status in Status}


def _right_answers(
    assignments: Sequence[Assignment], students: Sequence[Student], on_time: Q | None = None
) -> ByWhom:
    claims = Claim.objects.filter(_counted(assignments, students), RIGHT_AT_ANY_SPEED)
    earlier = Q(created_at__lt=F("game__assignment__quick_answers_counted_until"))
    return _tallies(claims, {"all": RIGHT_ANSWER, "earlier": earlier}, on_time)


def _games(
    assignments: Sequence[Assignment], students: Sequence[Student], on_time: Q | None = None
) -> ByWhom:
    """Those finished. Anyone who has begun one has an entry."""
    # A bot plays out the hand of a child who is away, and that is not the child's work.
    # By seat, because asked by student SQLite searches the child's whole history for each game.
    own_moves = Move.objects.filter(actor=Move.Actor.STUDENT, waiting=False).exclude(
        ASKS_FOR_A_HINT
    )
    took_part = Exists(own_moves.filter(game=OuterRef("game"), seat=OuterRef("number")))
    seats = Seat.objects.filter(_counted(assignments, students))
    finished = Q(took_part, game__status=Game.Status.FINISHED, left=False)
    return _tallies(seats.exclude(game__status=Game.Status.WAITING), {"all": finished}, on_time)


def _counted(assignments: Sequence[Assignment], students: Sequence[Student]) -> Q:
    return Q(NOT_VOID, game__assignment__in=assignments, student__in=students)


def _who_was_set(
    assignments: Sequence[Assignment], students: Sequence[Student], games: ByWhom
) -> dict[Assignment, list[Student]]:
    chosen = set(
        Assignment.students.through.objects.filter(assignment__in=assignments).values_list(
            "assignment", "student"
        )
    )
    enrolments = defaultdict(list)
    for enrolment in Enrolment.objects.filter(student__in=students):
        enrolments[enrolment.school_class_id, enrolment.student_id].append(enrolment)

    def was_set(assignment: Assignment, student: Student) -> bool:
        key = (assignment.pk, student.pk)
        spells = enrolments[assignment.school_class_id, student.pk]
        in_class = key in games or any(_overlap(assignment, spell) for spell in spells)
        return in_class and (assignment.whole_class or key in chosen)

    return {
        assignment: [student for student in students if was_set(assignment, student)]
        for assignment in assignments
    }


def _overlap(assignment: Assignment, enrolment: Enrolment) -> bool:
    """Whether the child was in the class at some time while the assignment was open."""
    began, ended = enrolment.began_at, enrolment.ended_at
    if began and assignment.closed_at and began > assignment.closed_at:
        return False
    return ended is None or (
        ended > assignment.created_at
        and timezone.localdate(ended) >= (assignment.opens_on or date.min)
    )


def _tallies(
    rows: models.QuerySet[Claim] | models.QuerySet[Seat], ways: dict[str, Q], on_time: Q | None
) -> ByWhom:
    """Each way of counting is named for its field of `WorkDone`."""
    if on_time:
        ways = ways | {f"{name}_on_time": way & on_time for name, way in ways.items()}
    counts = {name: Count("pk", filter=way) for name, way in ways.items()}
    totals = rows.order_by().values("game__assignment", "student").annotate(**counts)
    return {(row.pop("game__assignment"), row.pop("student")): WorkDone(**row) for row in totals}


def _progress(assignment: Assignment, student: Student, answers: ByWhom, games: ByWhom) -> Progress:
    key = (assignment.pk, student.pk)
    work, goal = _work_and_goal(assignment, student, answers, games)
    status = _status(assignment, student, answers, games)
    in_time = not assignment.due_on or max(work.all_on_time, work.earlier_on_time) >= goal
    done_late = status == Status.DONE and not in_time
    right, finished = answers.get(key, WorkDone()).all, games.get(key, WorkDone()).all
    return Progress(assignment, student, status, right, finished, done_late)


def _status(assignment: Assignment, student: Student, answers: ByWhom, games: ByWhom) -> Status:
    work, goal = _work_and_goal(assignment, student, answers, games)
    if max(work.all, work.earlier) >= goal:
        return Status.DONE
    # Work cannot fall late after a child has left.
    if assignment.due_on and assignment.due_on < timezone.localdate(student.left_at):
        return Status.LATE
    return Status.STARTED if (assignment.pk, student.pk) in games else Status.NOT_STARTED


def _work_and_goal(
    assignment: Assignment, student: Student, answers: ByWhom, games: ByWhom
) -> tuple[WorkDone, int]:
    """With no goal, one finished game is enough."""
    work = answers if assignment.goal else games
    return work.get((assignment.pk, student.pk), WorkDone()), assignment.goal or 1
