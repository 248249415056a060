"""What the reports tell the games: see `games.advice`."""

import secrets
from collections.abc import Sequence
from typing import cast

from django.utils import timezone

from analytics.learning.chooser import OnASubject, choose_questions
from analytics.learning.mastery import Mastery
from analytics.learning.record import Learner
from analytics.models import Record
from analytics.totals.running import AREAS
from classroom.models import Student
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus


class Adviser:
    def needs(self, student: Student) -> Focus:
        return Mastery(_learners([student])[student.pk], timezone.now()).needs()

    def levels(self, students: Sequence[Student]) -> dict[int, float]:
        now = timezone.now()
        masteries = {pk: Mastery(learner, now) for pk, learner in _learners(students).items()}
        return {
            pk: sum(mastery.of(area).mean for area in AREAS) / len(AREAS)
            for pk, mastery in masteries.items()
        }

    def questions(self, student: Student, house_rules: object, focus: Focus) -> Deck:
        learner = _learners([student])[student.pk]
        dice = Dice(secrets.token_hex(8))
        return choose_questions(learner, timezone.now(), cast(OnASubject, house_rules), focus, dice)


def _learners(students: Sequence[Student]) -> dict[int, Learner]:
    """A child who is being recounted is treated as new, so that no game waits for the reports."""
    records = Record.objects.filter(student__in=students)
    known = {record.pk: record.unpack().learner for record in records if record.current}
    return {student.pk: known.get(student.pk) or Learner() for student in students}
