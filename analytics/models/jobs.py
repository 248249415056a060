"""Long work that a teacher has asked for. The row is the request, so it outlives any process."""

from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from classroom.models import SchoolClass, Student, Teacher, new_key

EXPORTS_KEPT_FOR = timedelta(hours=24)
LONG_WAIT = timedelta(minutes=1)


def exports_folder() -> Path:
    return Path(settings.DATA_DIR) / "exports"


class Job(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending"
        READY = "ready"
        FAILED = "failed"

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="%(class)ss")
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    percent = models.PositiveSmallIntegerField(default=0)
    # Counts the runs that began and never ended, so that a job cannot kill servers for ever.
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def pending(self) -> bool:
        return self.status == Job.Status.PENDING

    @property
    def ready(self) -> bool:
        return self.status == Job.Status.READY

    @property
    def failed(self) -> bool:
        return self.status == Job.Status.FAILED

    @property
    def overlooked(self) -> bool:
        """Whether it has waited so long to begin that the school's worker may be down."""
        return self.pending and not self.tries and timezone.now() > self.created_at + LONG_WAIT


class Export(Job):
    """A file that is too large to make while the teacher waits."""

    # Nobody else can download it.
    teacher = models.ForeignKey(Teacher, models.CASCADE, related_name="exports")
    # Empty when it is about the whole class.
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="exports")
    # A key of `analytics.exports.contents.CONTENTS`.
    contents = models.CharField(max_length=20)
    # The report's filters, as a query string.
    filters = models.TextField(blank=True)
    # Names the folder, which a restored database's ids could otherwise share with an old file.
    key = models.CharField(max_length=32, default=new_key)

    def __str__(self) -> str:
        return f"Export {self.pk}"

    @property
    def folder(self) -> Path:
        return exports_folder() / self.key

    @property
    def path(self) -> Path:
        return self.folder / "file"

    @property
    def expires_at(self) -> datetime:
        return self.created_at + EXPORTS_KEPT_FOR


class SampleBuild(Job):
    """The making of a sample class's history."""

    def __str__(self) -> str:
        return f"Sample build {self.pk}"
