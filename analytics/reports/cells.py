"""One student on one topic: the unit from which heat maps, grids and lists are built."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from analytics.learning import fluency, topics
from analytics.learning.mastery import Estimate, Level
from analytics.learning.misconceptions import MOST_MISTAKES, Diagnosis, behind
from analytics.learning.patterns import IN_SUMS
from analytics.learning.topics import Topic
from analytics.reports.figures import Figures, families_of
from analytics.reports.reasons import reason_for
from analytics.totals.day_levels import percent
from analytics.totals.tallies import Tally
from classroom.models import Student
from games.rules.times_tables import TIMES_TABLES

WEAK = (Level.NEEDS_HELP, Level.DEVELOPING)


@dataclass(frozen=True)
class Known:
    """The share of a topic that is known, and its interval, in percent."""

    low: int
    mean: int
    high: int

    @classmethod
    def of(cls, estimate: Estimate | None) -> "Known | None":
        """None where the figures would be mostly borrowed from other topics."""
        if estimate is None or estimate.level == Level.NOT_ENOUGH_YET:
            return None
        return cls(*map(percent, (estimate.low, estimate.mean, estimate.high)))


@dataclass(frozen=True)
class Cell:
    figures: Figures
    topic: Topic

    @property
    def student(self) -> Student:
        return self.figures.student

    @cached_property
    def estimate(self) -> Estimate:
        return self.figures.mastery.of(self.topic)

    @cached_property
    def level(self) -> Level:
        met = self.topic in self.figures.progress.learner.tallies
        return self.estimate.level if met else Level.NOT_ENOUGH_YET

    @property
    def weak(self) -> bool:
        return self.level in WEAK

    @property
    def is_taught(self) -> bool:
        """Advice leaves out a times table that the class has yet to be taught."""
        is_table = topics.kind_of(self.topic) == "table"
        return not is_table or topics.numbers_in(self.topic)[0] in self.figures.taught

    @cached_property
    def explained_by(self) -> Diagnosis | None:
        """A misconception that accounts for this being weak: teach that, and not the topic."""
        if not (self.weak and self.figures.diagnoses):
            return None
        if self.topic == topics.ADDING:
            return next((one for one in self.figures.diagnoses if self._spoils_sums(one)), None)
        return behind(self.figures.progress.learner, self.topic, self.figures.diagnoses)

    def _spoils_sums(self, found: Diagnosis) -> bool:
        return (
            found.misconception in IN_SUMS and found.matches >= MOST_MISTAKES * self.estimate.wrong
        )

    @cached_property
    def why(self) -> str:
        """A sentence where the level and the counts seem to contradict each other."""
        return reason_for(self.figures, self.topic, self.level)

    @property
    def known(self) -> Known | None:
        return Known.of(self.estimate)

    @cached_property
    def tally(self) -> Tally:
        return self.figures.tally(self.topic)

    @property
    def band(self) -> fluency.Band | None:
        if not (recall := self.tally.recall_for_banding):
            return None
        return fluency.band(1000 * recall.seconds, recall.answers, no_timers=self.student.no_timers)


@dataclass(frozen=True)
class Column:
    """Everyone on one topic."""

    topic: Topic
    cells: list[Cell]

    @classmethod
    def of(cls, topic: Topic, everyone: Sequence[Figures]) -> "Column":
        return cls(topic, [Cell(figures, topic) for figures in everyone])

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(cell.tally for cell in self.cells)

    def at(self, level: Level) -> list[Cell]:
        return [cell for cell in self.cells if cell.level == level]

    @cached_property
    def needing_help(self) -> list[Student]:
        return [cell.student for cell in self.at(Level.NEEDS_HELP)]


def to_work_on(cells: Iterable[Cell]) -> list[Cell]:
    """Those of one child's cells that need help or, failing any, are developing; easiest first.

    All advice to or about one child is taken from the front of this list.
    """
    weak = [cell for cell in cells if cell.weak and cell.is_taught]
    needing_help = [cell for cell in weak if cell.level == Level.NEEDS_HELP]
    return sorted(needing_help or weak, key=lambda cell: topics.place_in_teaching(cell.topic))


def area_of(topic: Topic) -> Topic:
    of_tables = topics.kind_of(topic) in ("tables", "table", "fact")
    return topics.TABLES_OVERALL if of_tables else topics.FRACTIONS_OVERALL


def topics_in(area: Topic, everyone: Sequence[Figures]) -> list[Topic]:
    """Every times table; or whatever these students have met of fractions."""
    if area == topics.TABLES_OVERALL:
        return [topics.times_table(number) for number in TIMES_TABLES]
    others = [
        topic
        for topic in (topics.PATTERNS, topics.ADDING)
        if any(topic in figures.progress.totals.tallies for figures in everyone)
    ]
    return [*map(topics.family, families_of(everyone)), *others]


def parts_of(topic: Topic, everyone: Sequence[Figures]) -> list[Topic]:
    """A table's facts, or the values that these students have met of a family; or an area's."""
    kind, numbers = topics.kind_of(topic), topics.numbers_in(topic)
    if kind == "table":
        return [topics.fact(numbers[0], other) for other in TIMES_TABLES]
    prefix = {"tables": "fact:", "fractions": "value:", "family": "value:"}.get(kind)
    met = {part for figures in everyone for part in figures.progress.totals.tallies}
    parts = sorted(
        (part for part in met if prefix and part.startswith(prefix)), key=topics.numbers_in
    )
    return [part for part in parts if kind != "family" or topics.numbers_in(part)[1:] == numbers]


def most_often_wrong(parts: Sequence[Topic], everyone: Sequence[Figures]) -> list[Topic]:
    """Those of these facts or values that anyone got wrong, the most wrong answers first."""
    wrong = dict.fromkeys(parts, 0)
    for figures in everyone:
        for part in wrong.keys() & figures.totals.tallies.keys():
            wrong[part] += figures.totals.tallies[part].wrong
    return sorted((part for part in parts if wrong[part]), key=lambda part: -wrong[part])


def fact_grid(figures: Figures) -> dict[int, list[tuple[int, Cell | None]]]:
    """Each row's products from 1 to 12. Multiplying by 1 is no evidence, and has no cell."""
    return {
        row: [
            (
                row * column,
                Cell(figures, topics.fact(row, column)) if min(row, column) > 1 else None,
            )
            for column in range(1, 13)
        ]
        for row in range(1, 13)
    }
