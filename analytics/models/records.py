"""What is worked out from the log and kept. All of it can be thrown away and rebuilt."""

import zlib
from datetime import datetime
from typing import TypeVar

import msgspec
from django.db import models

from analytics.totals.running import VERSION, Counted, RunningTotals
from classroom.models import Student
from games.models import Assignment

Unpacked = TypeVar("Unpacked", bound=Counted)


class Bookmark(models.Model):
    """How far through the log analytics has read: one row."""

    position = models.JSONField(default=dict)
    # The zone in which weeks were counted.
    time_zone = models.CharField(max_length=64, blank=True)
    # Every write to analytics' tables raises this first, which puts the writers in a queue.
    revision = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Revision {self.revision}"


def _pack(progress: RunningTotals) -> bytes:
    # Compressed because it is written whole after each move, while games wait for the database.
    return zlib.compress(msgspec.json.encode(progress), level=1)


def _unpack(packed: bytes | memoryview, kind: type[Unpacked]) -> Unpacked:
    return msgspec.json.decode(zlib.decompress(packed), type=kind)


class Record(models.Model):
    """One student's running totals."""

    student = models.OneToOneField(Student, models.CASCADE, primary_key=True)
    # The version that wrote it. Any other than today's, or none, means that it must start again.
    version = models.CharField(max_length=20, blank=True)
    # False while it is being recounted from the start of the log.
    complete = models.BooleanField(default=True)
    packed = models.BinaryField(default=b"")
    # Their `DayLevels`, packed, and the day that they hold for. A new claim empties both.
    levels = models.BinaryField(null=True)
    levels_on = models.DateField(null=True)

    class Meta:
        indexes = [models.Index(fields=["version", "complete"], name="records_to_recount")]

    def __str__(self) -> str:
        return f"Record of student {self.pk}"

    @property
    def current(self) -> bool:
        return self.complete and self.version == VERSION

    def unpack(self) -> RunningTotals:
        return _unpack(self.packed, RunningTotals)

    def unpack_learner(self) -> Counted:
        return _unpack(self.packed, Counted)

    @classmethod
    def holding(
        cls, student_id: int, progress: RunningTotals, *, complete: bool = True
    ) -> "Record":
        packed = _pack(progress)
        return cls(student_id=student_id, version=VERSION, complete=complete, packed=packed)


class LeavingRecord(models.Model):
    """A student's running totals as they stood when they left a class, which is all that it sees.

    It is written with their first claim after leaving. Until then their `Record` says the same.
    """

    student = models.ForeignKey(
        Student, models.CASCADE, db_index=False, related_name="leaving_records"
    )
    left_at = models.DateTimeField()
    packed = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "left_at"], name="one_record_a_leaving")
        ]

    def __str__(self) -> str:
        return f"Leaving record {self.pk}"

    def unpack(self) -> RunningTotals:
        return _unpack(self.packed, RunningTotals)

    @classmethod
    def holding(
        cls, student_id: int, left_at: datetime, progress: RunningTotals
    ) -> "LeavingRecord":
        return cls(student_id=student_id, left_at=left_at, packed=_pack(progress))


class Week(models.Model):
    """A student's point on a trend. Their latest week stays in their record until the next."""

    student = models.ForeignKey(Student, models.CASCADE, db_index=False, related_name="weeks")
    monday = models.DateField()
    # The Monday of the next week in which they played: their estimates stand until then.
    until = models.DateField()
    # A `WeekPoint`, as JSON.
    point = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "until"], name="one_point_a_week")
        ]

    def __str__(self) -> str:
        return f"Week of {self.monday}"


class PastLevels(models.Model):
    """A student's levels at the end of a day. One row covers each day before they last played."""

    student = models.ForeignKey(Student, models.CASCADE, db_index=False, related_name="past_levels")
    since = models.DateField()
    # The first day for which they no longer hold.
    until = models.DateField()
    # A `DayLevels`, packed.
    levels = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "until", "since"], name="one_row_a_day")
        ]

    def __str__(self) -> str:
        return f"Levels of {self.since}"


class Baseline(models.Model):
    """What was known of a student just before their first claim in an assignment."""

    student = models.ForeignKey(Student, models.CASCADE, db_index=False, related_name="baselines")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="baselines")
    # A `Before`, as JSON.
    before = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "assignment"], name="one_baseline_each")
        ]

    def __str__(self) -> str:
        return f"Baseline for assignment {self.assignment_id}"
