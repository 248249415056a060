"""What a lesson showed. Counts are the lesson's own, and levels are the reports', from all play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from analytics.learning.mastery import Level
from analytics.learning.topics import AREAS, Topic
from analytics.reports.cells import Cell, Column, topics_in
from analytics.reports.claims import WrongAnswer, typical_wrong_answers
from analytics.reports.figures import Figures, figures_for, marks_behind
from analytics.reports.filters import Filters
from analytics.reports.findings import Finding, findings_for
from analytics.reports.next_steps import FEWEST_LEVELS
from classroom import rolls
from classroom.models import Student
from games.models import Lesson, Seat

# With fewer first tries than this, a lesson has shown little about a child.
FEWEST_TRIES = 10
# A topic is secure in the class when this share of those who played are secure in it.
MOST_OF_THE_CLASS = 0.75
# These keep it to one printed page. Past the first it is printed smaller.
ROOMY_NAMES = 110
MOST_NAMES = 180
MOST_MISTAKES = 5
MOST_FINDINGS = 2


@dataclass(frozen=True)
class InLesson(Filters):
    lesson: Lesson = field(kw_only=True)

    def __bool__(self) -> bool:
        return True

    def condition(self, when: str = "at") -> Q:
        return Q(game__lesson__in=self.lesson.parts())


class Need(NamedTuple):
    """A topic, and who is at one weak level in it."""

    column: Column
    cells: list[Cell]
    # How many of them the printed page names once, for all their topics.
    named_once: int


@dataclass(frozen=True)
class LessonArea:
    """Times tables, or fractions."""

    topic: Topic
    columns: list[Column]
    most_names: int

    @cached_property
    def level(self) -> Level:
        """When nobody needs help, the next thing to know is who is still developing."""
        anyone = any(column.needing_help for column in self.columns)
        return Level.NEEDS_HELP if anyone else Level.DEVELOPING

    @cached_property
    def weak_topics(self) -> Counter[Student]:
        return Counter(cell.student for column in self.columns for cell in column.at(self.level))

    @cached_property
    def named_once(self) -> dict[Student, int]:
        """Those with the most weak topics, if paper has no room to name them under each."""
        counts = self.weak_topics
        most = max(counts.values(), default=0)
        while most > 1 and sum(n if n <= most else 1 for n in counts.values()) > self.most_names:
            most -= 1
        many = sorted((one for one in counts if counts[one] > most), key=Student.alphabetically)
        return {student: counts[student] for student in many}

    @cached_property
    def needs(self) -> list[Need]:
        """The topic in which most children are weak comes first."""
        found = []
        for column in sorted(self.columns, key=lambda column: -len(column.at(self.level))):
            if cells := column.at(self.level):
                once = sum(cell.student in self.named_once for cell in cells)
                found.append(Need(column, cells, once))
        return found

    @cached_property
    def by_security(self) -> list[tuple[Column, int]]:
        """Each topic with how many are secure in it, the most first."""
        counts = ((column, len(column.at(Level.SECURE))) for column in self.columns)
        return sorted(counts, key=lambda pair: -pair[1])

    @property
    def secure(self) -> list[tuple[Column, int]]:
        most = MOST_OF_THE_CLASS * len(self.rows)
        return [(column, number) for column, number in self.by_security if number >= most]

    @cached_property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))

    @cached_property
    def secure_in_all(self) -> list[Student]:
        return [row[0].student for row in self.rows if {c.level for c in row} == {Level.SECURE}]

    @cached_property
    def placed(self) -> set[Student]:
        """Those who have a level in enough topics to act on."""
        enough = min(FEWEST_LEVELS, len(self.columns))
        return {
            row[0].student
            for row in self.rows
            if sum(cell.level != Level.NOT_ENOUGH_YET for cell in row) >= enough
        }


@dataclass(frozen=True)
class LessonSummary:
    filters: InLesson
    everyone: list[Figures]

    @classmethod
    def of(cls, lesson: Lesson, players: Sequence[Student]) -> "LessonSummary":
        filters = InLesson(lesson=lesson)
        return cls(filters, figures_for(players, filters))

    @cached_property
    def subjects(self) -> list[LessonArea]:
        """Those on which the lesson had answers, the one with the most first."""
        tries = {area: Column.of(area, self.everyone).tally.tried for area in AREAS}
        columns = {
            area: [Column.of(topic, self.everyone) for topic in topics_in(area, self.everyone)]
            for area in sorted(AREAS, key=lambda area: -tries[area])
            if tries[area]
        }
        return [LessonArea(a, its, MOST_NAMES // len(columns)) for a, its in columns.items() if its]

    @cached_property
    def too_little(self) -> list[tuple[Student, int]]:
        """On the lesson's main subject. Each comes with their first tries in this lesson."""
        placed = self.subjects[0].placed
        tries = {f.student: sum(f.tally(area).tried for area in AREAS) for f in self.everyone}
        return [(one, n) for one, n in tries.items() if n < FEWEST_TRIES or one not in placed]

    @cached_property
    def mistakes(self) -> list[WrongAnswer]:
        return typical_wrong_answers(marks_behind(self.everyone, self.filters))[:MOST_MISTAKES]

    @cached_property
    def findings(self) -> list[Finding]:
        played = [subject.topic for subject in self.subjects]
        findings, _ = findings_for(self.everyone)
        return [finding for finding in findings if finding.area in played][:MOST_FINDINGS]

    @property
    def is_crowded(self) -> bool:
        names = sum(subject.weak_topics.total() for subject in self.subjects)
        return len(self.subjects) > 1 or names > ROOMY_NAMES

    @property
    def any_explained(self) -> bool:
        needs = (need for subject in self.subjects for need in subject.needs)
        return any(cell.explained_by for need in needs for cell in need.cells)


def attendance(lesson: Lesson) -> tuple[list[Student], list[Student]]:
    """Those who were dealt in, and the others who were in the class at the time."""
    seats = Seat.objects.filter(game__lesson__in=lesson.parts())
    seated = set(seats.values_list("student", flat=True))
    enrolments = lesson.school_class.enrolments.exclude(began_at__gt=lesson.started_at)
    enrolments = enrolments.exclude(ended_at__lt=lesson.started_at)
    away = set(enrolments.values_list("student", flat=True)) - seated
    students = rolls.everyone(lesson.school_class)
    return [one for one in students if one.pk in seated], [s for s in students if s.pk in away]
