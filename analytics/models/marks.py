from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.models import Student
from games.models import Claim, Game


class Outcome(models.TextChoices):
    """How a claim counts. Only right and wrong are tries."""

    RIGHT = "right", _("Right")
    WRONG = "wrong", _("Wrong")
    MISSED = "missed", _("Missed a play")
    SLIP = "slip", _("Rule slip")
    RETRY = "retry", _("Retry")
    ASSISTED = "assisted", _("With help")
    SHOWS_NOTHING = "shows_nothing", _("Shows nothing new")
    TOO_QUICK = "too_quick", _("Too quick to count")
    # It counts against fluency, and not against knowing.
    OUT_OF_TIME = "out_of_time", _("Ran out of time")
    # Cardinal could not read it, which is no fault of the child's.
    SET_ASIDE = "set_aside", _("Could not be counted")


def spaced(words: list[str]) -> str:
    """Words with a space on both sides of each, so that a search for one cannot find another."""
    return f" {' '.join(sorted(words))} " if words else ""


class MarkQuerySet(models.QuerySet["Mark"]):
    def about(self, topic: str) -> Self:
        return self.filter(topics__contains=spaced([topic]))

    def fitting(self, pattern: str) -> Self:
        return self.filter(patterns__contains=spaced([pattern]))


class Mark(models.Model):
    """How one claim was counted: the index by which a figure opens into its claims."""

    claim = models.OneToOneField(Claim, models.CASCADE, primary_key=True)
    student = models.ForeignKey(Student, models.CASCADE, db_index=False, related_name="marks")
    game = models.ForeignKey(Game, models.CASCADE, related_name="marks")
    at = models.DateTimeField()

    # Both are `spaced`. A row for each topic instead would be five times as many to write.
    topics = models.TextField()
    patterns = models.TextField(blank=True)
    outcome = models.CharField(max_length=15, choices=Outcome)
    mistake = models.CharField(max_length=20, blank=True)
    # Set on right first tries that were timed.
    timing = models.CharField(max_length=10, blank=True)
    tenths = models.PositiveSmallIntegerField(null=True)

    objects = MarkQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["student", "outcome", "at"], name="marks_of_a_student")]

    def __str__(self) -> str:
        return f"Mark of claim {self.pk}"
