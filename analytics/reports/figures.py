"""Each student's levels, counts and times."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Count
from django.utils import timezone
from django.utils.functional import cached_property

from analytics.learning import topics
from analytics.learning.avoidance import avoided_tables
from analytics.learning.links import Link, table_links
from analytics.learning.mastery import Mastery
from analytics.learning.misconceptions import Diagnosis, diagnose
from analytics.learning.topics import Topic
from analytics.models import LeavingRecord, Mark, Outcome, Record
from analytics.models.marks import MarkQuerySet
from analytics.reports.filters import Filters
from analytics.totals.marking import MarkGroup, add_up
from analytics.totals.running import RunningTotals, Totals
from analytics.totals.tallies import Tally
from classroom import rolls
from classroom.models import SchoolClass, Student
from games.models import Seat
from games.rules.teaching_order import ALL_TAUGHT, Taught, taught_by


@dataclass
class Figures:
    """One student's. `totals` follows the filters, and everything else is as of `at`."""

    student: Student
    progress: RunningTotals
    totals: Totals
    at: datetime
    # Their history has changed. They have no figures until it has been counted again.
    recounting: bool = False
    taught: Taught = ALL_TAUGHT

    @cached_property
    def mastery(self) -> Mastery:
        return Mastery(self.progress.learner, self.at)

    @cached_property
    def diagnoses(self) -> list[Diagnosis]:
        return diagnose(self.progress.learner, self.at)

    @cached_property
    def links(self) -> list[Link]:
        return table_links(self.progress.learner, self.at)

    @property
    def avoided_tables(self) -> list[int]:
        return [found.times_table for found in avoided_tables(self.progress.learner, self.at)]

    def tally(self, topic: Topic) -> Tally:
        return self.totals.tallies.get(topic) or Tally()


def students_of(school_class: SchoolClass) -> list[Student]:
    """Those whom the class's reports are about, in the order of their rows."""
    return rolls.reported_on(school_class)[0]


def figures_for(
    students: Sequence[Student], filters: Filters | None = None, *, by_fact: bool = False
) -> list[Figures]:
    """With no filters this reads one row a student. `by_fact` also times each fact and value.

    The figures of a student who has left the class are as they stood at that moment.
    """
    now = timezone.now()
    records = Record.objects.in_bulk([student.pk for student in students])
    others = {student.seen_from for student in students if student.away_from_home}
    said = dict(SchoolClass.objects.filter(pk__in=others).values_list("pk", "tables_taught"))
    everyone = []
    for student in students:
        record = records.get(student.pk)
        progress = record.unpack() if record and record.current else RunningTotals()
        recounting = record is not None and not record.current
        at = student.left_at or now
        taught = taught_by(said.get(student.seen_from or 0, ()), student.school_class.tables_taught)
        everyone.append(Figures(student, progress, progress.totals, at, recounting, taught))
    _go_back_to_leaving(everyone)
    if filters or by_fact:
        _count_again(everyone, filters or Filters(), by_fact)
    return everyone


def marks_behind(everyone: Iterable[Figures], filters: Filters) -> MarkQuerySet:
    """The marks that these figures count."""
    counted = [figures.student for figures in everyone if not figures.recounting]
    marks = Mark.objects.filter(rolls.in_sight(counted, "at"))
    if filters.since:
        # Their index has the outcome before the time, so naming them all lets it find the dates.
        marks = marks.filter(outcome__in=Outcome.values)
    elif filters.game and not filters.assignment:
        # Finding their games first saves reading the marks of every other game.
        seats = Seat.objects.filter(student__in=counted, game__rules_name=filters.game)
        marks, filters = marks.filter(game__in=seats.values("game")), replace(filters, game="")
    return marks.filter(filters.condition())


def looking_back(everyone: Iterable[Figures]) -> bool:
    """Whether any of them has left the class, so that there is no work to set from the page."""
    return not all(figures.student.in_class for figures in everyone)


def families_of(everyone: Iterable[Figures]) -> list[int]:
    """The families that any of these students has tried, with the whole numbers last."""
    tallies = (figures.progress.totals.tallies for figures in everyone)
    met = {topic for own in tallies for topic, tally in own.items() if tally.tried}
    numbers = [topics.numbers_in(topic)[0] for topic in met if topics.kind_of(topic) == "family"]
    return sorted(numbers, key=lambda number: (number == 1, number))


def _go_back_to_leaving(everyone: list[Figures]) -> None:
    played_since = [
        figures
        for figures in everyone
        if figures.student.left_at and (figures.progress.last_played or figures.at) > figures.at
    ]
    if not played_since:
        return
    kept = LeavingRecord.objects.filter(
        student__in=[figures.student for figures in played_since],
        left_at__in={figures.at for figures in played_since},
    )
    records = {(record.student_id, record.left_at): record for record in kept}
    for figures in played_since:
        # There is none if they had not played when they left.
        record = records.get((figures.student.pk, figures.at))
        figures.progress = record.unpack() if record else RunningTotals()
        figures.totals = figures.progress.totals


def _count_again(everyone: list[Figures], filters: Filters, by_fact: bool) -> None:
    totals = {figures.student.pk: Totals() for figures in everyone}
    marks = marks_behind(everyone, filters)
    # With the student first, SQLite would read all their marks to have them in that order.
    groups = marks.values_list("tenths", "student", "topics", "outcome", "mistake", "timing")
    counted = groups.annotate(marks=Count("*")).iterator()
    for tenths, student_id, about, outcome, mistake, timing, count in counted:
        alike = MarkGroup(about, outcome, mistake, timing, tenths, count)
        add_up(totals[student_id], alike, by_fact=by_fact)
    for figures in everyone:
        figures.totals = totals[figures.student.pk]
