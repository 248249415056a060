"""The school view's figures, from each child's levels today and a fortnight ago."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.learning import topics
from analytics.learning.levels import Level
from analytics.learning.topics import AREAS, Topic
from analytics.progress.changes import FEWEST_BETWEEN, topics_met
from analytics.progress.levels import levels_on
from analytics.school.roll import ClassRoll, SchoolRoll
from analytics.totals.day_levels import DayLevels
from classroom.models import SchoolClass, Student
from games.rules.times_tables import TIMES_TABLES

LATELY = timedelta(weeks=2)
MOST_NEEDS = 3


class StudentLately(NamedTuple):
    student: Student
    today: DayLevels
    # As of a fortnight ago; or today's, if they have not played since.
    earlier: DayLevels
    played_lately: bool


@dataclass(frozen=True)
class Row:
    """A class, a set, a year or the school."""

    name: str
    members: Sequence[StudentLately]
    school_class: SchoolClass | None = None

    @cached_property
    def _counts(self) -> dict[Topic, Counter[Level]]:
        levels = defaultdict(list)
        for member in self.members:
            for topic, own in member.today.topics.items():
                levels[topic].append(own.level)
        return {topic: Counter(found) for topic, found in levels.items()}

    def levels(self, topic: Topic) -> dict[Level, int]:
        counts = self._counts.get(topic, Counter())
        known = {level: n for level, n in counts.items() if level != Level.NOT_ENOUGH_YET}
        return known | {Level.NOT_ENOUGH_YET: len(self.members) - sum(known.values())}

    @cached_property
    def untaught(self) -> set[Topic]:
        return _untaught(self.school_class) if self.school_class else set()

    @cached_property
    def playing(self) -> int:
        return sum(member.played_lately for member in self.members)

    @property
    def answers(self) -> int:
        return sum(member.today.tried - member.earlier.tried for member in self.members)

    @property
    def last_played(self) -> date | None:
        return max(
            filter(None, (member.today.last_played for member in self.members)), default=None
        )


class Unpractised(NamedTuple):
    """A child who needs help with topics that they have hardly met lately."""

    student: Student
    topics: list[Topic]
    last_played: date | None
    sets: list[SchoolClass]


class Overview:
    def __init__(self, roll: SchoolRoll) -> None:
        self.roll, self.today = roll, timezone.localdate()
        students, since = roll.students, self.today - LATELY
        now = levels_on(students, self.today)
        playing = {pk for pk, own in now.items() if (own.last_played or since) > since}
        earlier = levels_on([one for one in students if one.pk in playing], since)
        self._students = {
            one.pk: StudentLately(
                one, now[one.pk], earlier.get(one.pk, now[one.pk]), one.pk in playing
            )
            for one in students
            if one.pk in now and (one.pk in earlier or one.pk not in playing)
        }
        self.recounting = len(students) - len(self._students)
        self.school = self._row(_("Whole school"), students)
        self.years = [
            (self._row(year.name, year.students), [*map(self._class_row, year.classes)])
            for year in roll.years
        ]
        self.classes = [row for _year, rows in self.years for row in rows]
        self.sets = [*map(self._class_row, roll.sets)]

    @cached_property
    def areas(self) -> list[tuple[Topic, list[Topic]]]:
        """Each area that has been played, with its topics."""
        everyone = [member.today for member in self.school.members]
        played = [area for area in AREAS if any(area in own.topics for own in everyone)]
        return [(area, topics_met(area, everyone)) for area in played]

    @cached_property
    def greatest_needs(self) -> list[tuple[Topic, int]]:
        """How many children need help with each, among those who have been taught it."""
        needs = Counter(topic for member in self.school.members for topic in self._needs(member))
        return needs.most_common(MOST_NEEDS)

    @property
    def quiet_classes(self) -> list[Row]:
        return [row for row in self.classes if row.members and not row.playing]

    @cached_property
    def unpractised(self) -> list[Unpractised]:
        """Class by class, in alphabetical order."""
        sets = defaultdict(list)
        for roll in self.roll.sets:
            for student in roll.students:
                sets[student.pk].append(roll.school_class)
        found = []
        for member in self.school.members:
            student, today, earlier = member.student, member.today, member.earlier
            neglected = [
                topic
                for topic in self._needs(member)
                if today.on(topic).tried - earlier.on(topic).tried < FEWEST_BETWEEN
            ]
            if neglected:
                found.append(Unpractised(student, neglected, today.last_played, sets[student.pk]))
        return found

    @cached_property
    def _places(self) -> dict[Topic, int]:
        in_order = (topic for _area, parts in self.areas for topic in parts)
        return {topic: place for place, topic in enumerate(in_order)}

    def _needs(self, member: StudentLately) -> list[Topic]:
        weak = {
            topic for topic, own in member.today.topics.items() if own.level == Level.NEEDS_HELP
        }
        if weak:
            weak = (weak & self._places.keys()) - _untaught(member.student.school_class)
        return sorted(weak, key=self._places.__getitem__)

    def _class_row(self, roll: ClassRoll) -> Row:
        return self._row(roll.school_class.name, roll.students, roll.school_class)

    def _row(
        self, name: str, students: Sequence[Student], school_class: SchoolClass | None = None
    ) -> Row:
        members = [self._students[one.pk] for one in students if one.pk in self._students]
        return Row(name, members, school_class)


def _untaught(school_class: SchoolClass) -> set[Topic]:
    taught = school_class.tables_taught or TIMES_TABLES
    return {topics.times_table(number) for number in TIMES_TABLES if number not in taught}
