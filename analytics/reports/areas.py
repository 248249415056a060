"""One half of a report: times tables, or fractions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analytics.learning import topics
from analytics.learning.fluency import Band
from analytics.learning.topics import AREAS, Topic
from analytics.reports.cells import Cell, Column, most_often_wrong, parts_of, topics_in
from analytics.reports.figures import Figures
from analytics.reports.filters import Filters
from analytics.reports.practice import game_for
from analytics.reports.trend import Trend, trends_for
from analytics.reports.wording import Text, mistake_words
from games import catalogue
from games.rules.meanings import Subject
from games.rules.verdicts import Mistake

MOST_LISTED = 5
IN_TABLES = (Mistake.ONE_CARD_ONLY, Mistake.NEITHER_CARD, Mistake.WRONG_FACT, Mistake.MISSED_MATCH)


class Verdicts(NamedTuple):
    mistake: str
    name: Text
    times: int
    students: int


@dataclass(frozen=True)
class Area:
    topic: Topic
    everyone: Sequence[Figures]
    trend: Trend

    @property
    def game(self) -> str:
        return game_for(self.topic).name

    @cached_property
    def whole(self) -> Column:
        return Column.of(self.topic, self.everyone)

    @cached_property
    def columns(self) -> list[Column]:
        return [Column.of(topic, self.everyone) for topic in topics_in(self.topic, self.everyone)]

    @property
    def rows(self) -> list[tuple[Cell, list[Cell]]]:
        """For each student, the area as a whole and then each column."""
        return [
            (whole, [column.cells[row] for column in self.columns])
            for row, whole in enumerate(self.whole.cells)
        ]

    @cached_property
    def played(self) -> bool:
        met = any(self.topic in figures.progress.totals.tallies for figures in self.everyone)
        return met and bool(self.columns)

    @property
    def has_reasons(self) -> bool:
        return any(cell.why for column in self.columns for cell in column.cells)

    @cached_property
    def most_needing_help(self) -> int | None:
        return max(len(column.needing_help) for column in self.columns) or None

    @cached_property
    def hardest(self) -> list[Column]:
        """The facts or values with the most wrong answers."""
        wrong = most_often_wrong(parts_of(self.topic, self.everyone), self.everyone)
        return [Column.of(topic, self.everyone) for topic in wrong[:MOST_LISTED]]

    @cached_property
    def mistakes(self) -> list[Verdicts]:
        found = []
        own = (one.name for one in catalogue.own_mistakes() if one.subject == Subject.TIMES_TABLES)
        in_tables = {*IN_TABLES, *own}
        for mistake, name in mistake_words().items():
            if (mistake in in_tables) == (self.topic == topics.TABLES_OVERALL):
                counts = [figures.totals.mistakes.get(mistake, 0) for figures in self.everyone]
                found.append(Verdicts(mistake, name, sum(counts), sum(map(bool, counts))))
        return sorted((one for one in found if one.times), key=lambda one: -one.times)

    @cached_property
    def bands(self) -> dict[Band, list[Cell]]:
        """Empty when nobody has a band."""
        banded = [(cell.band, cell) for cell in self.whole.cells]
        bands = {band: [cell for own, cell in banded if own == band] for band in Band}
        return bands if any(bands.values()) else {}


def areas_for(everyone: Sequence[Figures], filters: Filters) -> list[Area]:
    trends = trends_for(everyone, filters)
    return [Area(topic, everyone, trends[topic]) for topic in AREAS]
