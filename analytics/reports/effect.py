"""Before and after an assignment: each student's estimate just before they began it, and now."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from statistics import fmean

import msgspec

from analytics.learning import topics
from analytics.learning.mastery import Estimate, Level
from analytics.learning.shares import INTERVAL_Z, Share
from analytics.learning.topics import AREAS, Topic
from analytics.reports.cells import Cell, Known, area_of
from analytics.reports.figures import figures_for
from analytics.reports.filters import Filters
from analytics.reports.wording import LEVELS
from analytics.totals.day_levels import percent
from analytics.totals.running import Before
from classroom import rolls
from games.models import Assignment

# A change is given with a 95% interval: a stricter test than the 80% that a level must pass.
CHANGE_Z = 1.96


@dataclass(frozen=True)
class Change:
    """One student on one topic. The cell's counts are those of this assignment alone."""

    cell: Cell
    earlier: Estimate | None

    @property
    def before(self) -> Known | None:
        return Known.of(self.earlier)


@dataclass(frozen=True)
class AverageChange:
    """An average over the students who had a level both before and now, in percent."""

    students: int
    before: int
    now: int
    give_or_take: int

    @property
    def change(self) -> int:
        return self.now - self.before

    @property
    def clear(self) -> bool:
        return abs(self.change) > self.give_or_take


@dataclass(frozen=True)
class Effect:
    topic: Topic
    changes: list[Change]

    @property
    def levels_now(self) -> list[tuple[Level, int]]:
        counts = Counter(change.cell.level for change in self.changes)
        return [(level, counts[level]) for level in LEVELS if counts[level]]

    @property
    def not_compared(self) -> int:
        compared = self.summary.students if self.summary else 0
        return len({change.cell.student for change in self.changes}) - compared

    @cached_property
    def summary(self) -> AverageChange | None:
        pairs = defaultdict(list)
        for change in self.changes:
            if change.earlier and change.cell.known:
                pair = _share(change.earlier), _share(change.cell.estimate)
                pairs[change.cell.student.pk].append(pair)
        return average_change(list(pairs.values()))


def average_change(students: Sequence[Sequence[tuple[Share, Share]]]) -> AverageChange | None:
    """From each student's pairs of estimates, the earlier first."""
    if not students:
        return None
    # A child's topics share evidence, so their errors are averaged as if they moved together.
    # Different children's errors are independent, and partly cancel.
    errors = [fmean(hypot(_error(before), _error(now)) for before, now in own) for own in students]
    before, now = (
        percent(fmean(fmean(pair[side].mean for pair in own) for own in students))
        for side in (0, 1)
    )
    give_or_take = max(round(100 * CHANGE_Z * hypot(*errors) / len(students)), 1)
    return AverageChange(len(students), before, now, give_or_take)


def effects_of(assignment: Assignment) -> list[Effect]:
    """One for each topic in focus; or for each area, when each child had their own or none."""
    baselines = dict(assignment.baselines.values_list("student", "before"))
    students = [one for one in rolls.everyone(assignment.school_class) if one.pk in baselines]
    effects: dict[Topic, Effect] = {}
    for figures in figures_for(students, Filters(assignment=assignment)):
        if figures.recounting:
            continue
        before = msgspec.json.decode(baselines[figures.student.pk], type=Before)
        played = [area for area in AREAS if area in figures.totals.tallies]
        focus = [topic for topic in _focus(assignment, before) if area_of(topic) in played]
        for topic in focus or played:
            key = area_of(topic) if assignment.focus_on_needs else topic
            change = Change(Cell(figures, topic), before.estimates.get(topic))
            effects.setdefault(key, Effect(key, [])).changes.append(change)
    return list(effects.values())


def _focus(assignment: Assignment, before: Before) -> list[Topic]:
    tables, families = assignment.focus_times_tables, assignment.focus_families
    if assignment.focus_on_needs:
        tables, families = before.needs.times_tables, before.needs.families
    return [*map(topics.times_table, tables), *map(topics.family, families)]


def _share(estimate: Estimate) -> Share:
    return Share(estimate.low, estimate.mean, estimate.high)


def _error(share: Share) -> float:
    return (share.high - share.low) / (2 * INTERVAL_Z)
