from functools import cached_property
from typing import NamedTuple

import msgspec
from django.db import models

from classroom import sql
from classroom.models import Student
from games.collection.earning import Earnings, feathers_for, prizes_for
from games.collection.prizes import PRIZES, Prize


class NextPrize(NamedTuple):
    """In feathers, since the last prize."""

    gained: int
    needed: int

    @property
    def to_go(self) -> int:
        return self.needed - self.gained


class Collection(models.Model):
    """What a child has earned and chosen. It is never rebuilt, so it outlasts their games."""

    student = models.OneToOneField(Student, models.CASCADE, primary_key=True)
    # The id of their last claim that `earned` has taken in.
    counted_to = models.PositiveBigIntegerField(default=0)
    earned = models.JSONField(default=dict)
    # By the name of a game, the level of the strongest bots that they have beaten at it.
    bots_beaten = models.JSONField(default=dict)

    # The keys of the prizes that they have picked, and of those in use.
    prizes = models.JSONField(default=list)
    badge = models.CharField(max_length=30, blank=True)
    back = models.CharField(max_length=30, blank=True)
    felt = models.CharField(max_length=30, blank=True)
    muted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Collection of student {self.pk}"

    @classmethod
    def of(cls, student: Student) -> "Collection":
        """As last counted. An empty one is not saved."""
        return _COLLECTION.first("student_id = %s", student.pk) or cls(student_id=student.pk)

    @cached_property
    def earnings(self) -> Earnings:
        return msgspec.convert(self.earned, Earnings)

    def has(self, prize: Prize) -> bool:
        return not prize.key or prize.key in self.prizes

    @property
    def picks(self) -> int:
        """How many prizes they have earned and not yet picked."""
        return max(prizes_for(self.earnings.feathers, len(PRIZES)) - len(self.prizes), 0)

    @property
    def next_prize(self) -> NextPrize | None:
        """None once every prize is earned."""
        have, feathers = len(self.prizes) + self.picks, self.earnings.feathers
        if have == len(PRIZES):
            return None
        # Two merged records can hold more prizes than their feathers together would earn.
        last = min(feathers_for(have), feathers)
        return NextPrize(gained=feathers - last, needed=feathers_for(have + 1) - last)


_COLLECTION = sql.Columns(Collection)
