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
from analytics.totals.marking import count_move
from analytics.totals.running import Counted
from classroom import sql
from games.engine.seats import AnyChild
from games.models import Claim
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus
from games.rules.splits import Chance
from games.rules.surroundings import Surroundings
from games.rules.teaching_order import ALL_TAUGHT, Taught
from games.voided import CLAIM_COUNTS
from games.waiting.offers import Asked, Offer

# Bounds the work for a child who is being recounted, or while the worker is down.
MOST_UNCOUNTED = 60

_RECORD, _CLAIM = sql.Columns(Record, without=["levels"]), sql.Columns(Claim)
_UNCOUNTED = f"""
    SELECT id FROM games_move WHERE student_id = %s AND id > %s
    ORDER BY id DESC LIMIT {MOST_UNCOUNTED}
"""


class Adviser:
    def needs(self, student: AnyChild, taught: Taught = ALL_TAUGHT) -> Focus:
        return Mastery(_counted(student).learner, timezone.now()).needs(taught)

    def levels(self, students: Sequence[AnyChild]) -> dict[int, float]:
        now = timezone.now()
        masteries = {each.pk: Mastery(_counted(each).learner, now) for each in students}
        return {
            pk: sum(mastery.of(area).mean for area in AREAS) / len(AREAS)
            for pk, mastery in masteries.items()
        }

    def knows(self, students: Sequence[AnyChild]) -> Chance:
        now = timezone.now()
        masteries = [Mastery(_counted(each).learner, now) for each in students]
        return lambda one, other: fmean(each.fact(one, other).mean for each in masteries)

    def questions(
        self, student: AnyChild, house_rules: object, focus: Focus, taught: Taught
    ) -> Deck:
        learner = _counted(student).learner
        dice = Dice(secrets.token_hex(8))
        return choose_check(
            learner, timezone.now(), cast(OnASubject, house_rules), focus, dice, taught=taught
        )

    def waiting_question(
        self,
        student: AnyChild,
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


def up_to_the_moment(student: AnyChild) -> Learner:
    """The child's record, and the few moves that the running totals have yet to take in."""
    counted = _counted(student)
    uncounted = [pk for (pk,) in sql.select(_UNCOUNTED, student.pk, counted.last_move)]
    if uncounted:
        condition = f"move_id IN {sql.marks(uncounted)} AND {CLAIM_COUNTS} ORDER BY move_id, id"
        for _, rows in groupby(_CLAIM.where(condition, *uncounted), lambda row: row.move_id):
            count_move(counted.learner, list(rows))
    return counted.learner


def _counted(student: AnyChild) -> Counted:
    """A child who is being recounted is treated as new, so that no game waits for the reports."""
    record = _RECORD.first("student_id = %s", student.pk)
    return record.unpack_learner() if record and record.current else Counted()
