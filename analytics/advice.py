"""What the reports tell the games: see `games.advice`."""

import secrets
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import cast

from django.utils import timezone

from analytics.learning.chooser import OnASubject, choose_check
from analytics.learning.mastery import Mastery
from analytics.learning.record import Learner
from analytics.learning.topics import AREAS
from analytics.learning.waiting import choose_waiting_question
from analytics.models import Record
from analytics.totals.batch import countable_claims
from analytics.totals.marking import count_move
from analytics.totals.running import RunningTotals
from classroom.models import Student
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus
from games.rules.splits import Chance
from games.rules.surroundings import Surroundings
from games.rules.teaching_order import ALL_TAUGHT, Taught
from games.waiting.offers import Asked, Offer

# Bounds the work for a child who is being recounted, or while the worker is down.
MOST_UNCOUNTED = 60


class Adviser:
    def needs(self, student: Student, taught: Taught = ALL_TAUGHT) -> Focus:
        return Mastery(_learners([student])[student.pk], timezone.now()).needs(taught)

    def levels(self, students: Sequence[Student]) -> dict[int, float]:
        now = timezone.now()
        masteries = {pk: Mastery(learner, now) for pk, learner in _learners(students).items()}
        return {
            pk: sum(mastery.of(area).mean for area in AREAS) / len(AREAS)
            for pk, mastery in masteries.items()
        }

    def knows(self, students: Sequence[Student]) -> Chance:
        now = timezone.now()
        masteries = [Mastery(learner, now) for learner in _learners(students).values()]
        return lambda one, other: fmean(each.fact(one, other).mean for each in masteries)

    def questions(
        self, student: Student, house_rules: object, focus: Focus, taught: Taught
    ) -> Deck:
        learner = _learners([student])[student.pk]
        dice = Dice(secrets.token_hex(8))
        return choose_check(
            learner, timezone.now(), cast(OnASubject, house_rules), focus, dice, taught=taught
        )

    def waiting_question(
        self,
        student: Student,
        surroundings: Surroundings,
        history: Sequence[Asked],
        focus: Focus,
        dice: Dice,
        taught: Taught,
    ) -> Offer | None:
        learner = up_to_the_moment(student)
        return choose_waiting_question(
            learner, timezone.now(), surroundings, history, focus, dice, taught
        )


def up_to_the_moment(student: Student) -> Learner:
    """The child's record, and the few moves that the running totals have yet to take in."""
    record = Record.objects.filter(student=student).first()
    totals = record.unpack() if record and record.current else RunningTotals()
    uncounted = student.moves.filter(pk__gt=totals.last_move).order_by("-pk")
    latest = list(uncounted.values_list("pk", flat=True)[:MOST_UNCOUNTED])
    for _, rows in groupby(countable_claims().filter(move__in=latest), lambda row: row.move_id):
        count_move(totals.learner, list(rows))
    return totals.learner


def _learners(students: Sequence[Student]) -> dict[int, Learner]:
    """A child who is being recounted is treated as new, so that no game waits for the reports."""
    records = Record.objects.filter(student__in=students)
    known = {record.pk: record.unpack().learner for record in records if record.current}
    return {student.pk: known.get(student.pk) or Learner() for student in students}
