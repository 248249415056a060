from django.db import models
from django.utils import timezone

from classroom.models import Enrolment, SchoolClass, Student
from games.lessons.seating import GROUP_SIZE
from games.models.assignments import Assignment


class Lesson(models.Model):
    """A class playing live, at one game and in one set of groups.

    New groups, or another game, make a new row with the same `started_at`: see `parts`.
    """

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="lessons")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="lessons")
    # A quick check that each child takes before their group's first game.
    warm_up = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    # What the teacher set from its summary, for the next day.
    practice = models.ForeignKey(Assignment, models.SET_NULL, null=True, related_name="+")
    # How many children the teacher wants in a group.
    group_size = models.PositiveSmallIntegerField(default=GROUP_SIZE)
    paused = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["school_class"], condition=models.Q(ended_at=None), name="one_live_lesson"
            )
        ]

    def __str__(self) -> str:
        return f"Lesson {self.pk}"

    def parts(self) -> models.QuerySet["Lesson"]:
        """All that its teacher thinks of as this lesson. Every total is over these."""
        return Lesson.objects.filter(school_class=self.school_class_id, started_at=self.started_at)


class Group(models.Model):
    """Children who play each other in a lesson."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=30)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Place(models.Model):
    """A student's membership of a group. They are dealt in at its next game."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="places")
    student = models.ForeignKey(Student, models.CASCADE, related_name="places")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Place {self.pk}"


class KeepApart(models.Model):
    """Two children whom Cardinal does not seat together. `one` has the lower id."""

    one = models.ForeignKey(Student, models.CASCADE, related_name="+")
    other = models.ForeignKey(Student, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["one", "other"], name="one_row_a_pair")]

    def __str__(self) -> str:
        return f"Pair {self.pk}"

    @classmethod
    def pairs_in(cls, class_id: int) -> set[frozenset[int]]:
        members = Enrolment.objects.filter(school_class=class_id, ended_at=None).values("student")
        return set(map(frozenset, cls.objects.filter(one__in=members).values_list("one", "other")))

    @classmethod
    def kept_from(cls, student: Student) -> set[int]:
        """The ids of those whom this child does not sit with, in any class."""
        pairs = cls.objects.filter(models.Q(one=student) | models.Q(other=student))
        return {pk for pair in pairs.values_list("one", "other") for pk in pair} - {student.pk}
