"""What changed between two days, and how much of that can be believed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analytics.learning import topics
from analytics.learning.levels import Level
from analytics.learning.shares import Share
from analytics.learning.topics import AREAS, Topic
from analytics.progress.levels import levels_on
from analytics.progress.period import Period
from analytics.reports.effect import AverageChange, average_change
from analytics.totals.day_levels import DayLevels, TopicLevel
from classroom.models import Student
from games.rules.times_tables import TIMES_TABLES

RISING = (Level.NEEDS_HELP, Level.DEVELOPING, Level.SECURE)
# With fewer answers between the days, a change is mostly borrowed from other topics, or ageing.
FEWEST_BETWEEN = 3


class TopicChange(NamedTuple):
    """One student on one topic."""

    topic: Topic
    then: TopicLevel
    now: TopicLevel

    @property
    def answers(self) -> int:
        return self.now.tried - self.then.tried

    @property
    def compared(self) -> bool:
        return self.then.has_level and self.now.has_level and self.answers >= FEWEST_BETWEEN

    @property
    def rose(self) -> bool:
        return self.compared and _clearly_above(self.now, self.then)

    @property
    def fell(self) -> bool:
        return self.compared and _clearly_above(self.then, self.now)


def _clearly_above(one: TopicLevel, other: TopicLevel) -> bool:
    """A higher level, and each estimate outside the other's interval."""
    higher = RISING.index(one.level) > RISING.index(other.level)
    return higher and one.mean > other.high and one.low > other.mean


@dataclass(frozen=True)
class StudentChange:
    student: Student
    then: DayLevels
    now: DayLevels

    def on(self, topic: Topic) -> TopicChange:
        return TopicChange(topic, self.then.on(topic), self.now.on(topic))

    @cached_property
    def _parts(self) -> list[TopicChange]:
        return [self.on(topic) for area in AREAS for topic in topics_met(area, [self.now])]

    @cached_property
    def rises(self) -> list[TopicChange]:
        return [change for change in self._parts if change.rose]

    @cached_property
    def falls(self) -> list[TopicChange]:
        return [change for change in self._parts if change.fell]


@dataclass(frozen=True)
class GroupChange:
    """Some students on one topic."""

    topic: Topic
    changes: list[TopicChange]

    @property
    def then(self) -> Counter[Level]:
        return Counter(change.then.level for change in self.changes)

    @property
    def now(self) -> Counter[Level]:
        return Counter(change.now.level for change in self.changes)

    @property
    def rose(self) -> int:
        return sum(change.rose for change in self.changes)

    @property
    def fell(self) -> int:
        return sum(change.fell for change in self.changes)

    @cached_property
    def summary(self) -> AverageChange | None:
        return average_change(
            [[(_share(one.then), _share(one.now))] for one in self.changes if one.compared]
        )

    @property
    def not_compared(self) -> int:
        return len(self.changes) - (self.summary.students if self.summary else 0)


def _share(level: TopicLevel) -> Share:
    return Share(level.low / 100, level.mean / 100, level.high / 100)


@dataclass(frozen=True)
class Comparison:
    everyone: list[StudentChange]
    recounting: list[Student]

    @classmethod
    def of(cls, students: Sequence[Student], period: Period) -> "Comparison":
        then, now = (levels_on(students, day) for day in period)
        counted = then.keys() & now.keys()
        return cls(
            [StudentChange(s, then[s.pk], now[s.pk]) for s in students if s.pk in counted],
            [student for student in students if student.pk not in counted],
        )

    def among(self, students: Iterable[Student]) -> "Comparison":
        ids = {student.pk for student in students}
        return Comparison([one for one in self.everyone if one.student.pk in ids], [])

    def on(self, topic: Topic) -> GroupChange:
        return GroupChange(topic, [one.on(topic) for one in self.everyone])

    @cached_property
    def wholes(self) -> list[GroupChange]:
        return [self.on(area) for area in AREAS]

    @cached_property
    def areas(self) -> list[tuple[GroupChange, list[GroupChange]]]:
        """Each area that had been played by the later day: as a whole, and topic by topic."""
        now = [one.now for one in self.everyone]
        return [
            (whole, [self.on(topic) for topic in topics_met(whole.topic, now)])
            for whole in self.wholes
            if any(whole.topic in levels.topics for levels in now)
        ]

    @cached_property
    def movers(self) -> list[StudentChange]:
        return [one for one in self.everyone if one.rises or one.falls]

    @property
    def answers(self) -> int:
        return sum(one.now.tried - one.then.tried for one in self.everyone)

    @property
    def had_begun(self) -> bool:
        """Whether half of those who had played by the later day had played by the earlier."""
        played = [one for one in self.everyone if one.now.last_played]
        return 2 * sum(one.then.last_played is not None for one in played) >= len(played)


def topics_met(area: Topic, everyone: Iterable[DayLevels]) -> list[Topic]:
    """Every times table; or what has been tried of fractions, in the order of the class report."""
    if area == topics.TABLES_OVERALL:
        return [topics.times_table(number) for number in TIMES_TABLES]
    met = {topic for levels in everyone for topic, own in levels.topics.items() if own.tried}
    families = [topic for topic in met if topics.kind_of(topic) == "family"]
    families.sort(key=lambda topic: (topic == topics.family(1), topics.numbers_in(topic)))
    return [*families, *(topic for topic in (topics.PATTERNS, topics.ADDING) if topic in met)]
