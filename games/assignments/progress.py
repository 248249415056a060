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
    on_time: int = 0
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
    chosen = set(
        Assignment.students.through.objects.filter(assignment__in=assignments).values_list(
            "assignment", "student"
        )
    )
    counted = Q(NOT_VOID, game__assignment__in=assignments, student__in=students)
    due_on = F("game__assignment__due_on")
    answers = _tallies(
        Claim.objects.filter(counted, RIGHT_AT_ANY_SPEED),
        [RIGHT_ANSWER, Q(created_at__lt=F("game__assignment__quick_answers_counted_until"))],
        Q(created_at__date__lte=due_on),
    )
    # A bot plays out the hand of a child who is away, and that is not the child's work.
    # By seat, because asked by student SQLite searches the child's whole history for each game.
    own_moves = Move.objects.filter(actor=Move.Actor.STUDENT, waiting=False).exclude(
        ASKS_FOR_A_HINT
    )
    took_part = Exists(own_moves.filter(game=OuterRef("game"), seat=OuterRef("number")))
    games = _tallies(
        Seat.objects.filter(counted).exclude(game__status=Game.Status.WAITING),
        [Q(took_part, game__status=Game.Status.FINISHED, left=False)],
        Q(game__ended_at__date__lte=due_on),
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
        assignment.pk: [
            _progress(assignment, student, answers, games)
            for student in students
            if was_set(assignment, student)
        ]
        for assignment in assignments
    }


def count_by_status(progress: Sequence[Progress]) -> dict[Status, int]:
    return {status: sum(each.status == status for each in progress) for status in Status}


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
    rows: models.QuerySet[Claim] | models.QuerySet[Seat], ways: Sequence[Q], on_time: Q
) -> ByWhom:
    """Each way of counting gives two fields of `WorkDone`."""
    conditions = [condition for way in ways for condition in (way, way & on_time)]
    counts = {f"count_{n}": Count("pk", filter=each) for n, each in enumerate(conditions)}
    totals = rows.order_by().values_list("game__assignment", "student")
    return {
        (assignment, student): WorkDone(*tally)
        for assignment, student, *tally in totals.annotate(**counts)
    }


def _progress(
    assignment: Assignment, student: Student, all_answers: ByWhom, all_games: ByWhom
) -> Progress:
    key = (assignment.pk, student.pk)
    answers, games = all_answers.get(key, WorkDone()), all_games.get(key)
    # Work cannot fall late after a child has left.
    today = timezone.localdate(student.left_at)
    finished = games or WorkDone()
    # With no goal, one finished game is enough.
    work, goal = (answers, assignment.goal) if assignment.goal else (finished, 1)
    if max(work.all, work.earlier) >= goal:
        status = Status.DONE
    elif assignment.due_on and assignment.due_on < today:
        status = Status.LATE
    else:
        status = Status.STARTED if games else Status.NOT_STARTED
    in_time = not assignment.due_on or max(work.on_time, work.earlier_on_time) >= goal
    done_late = status == Status.DONE and not in_time
    return Progress(assignment, student, status, answers.all, finished.all, done_late)
