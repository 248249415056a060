"""The shapes of what analytics stores for a student. Their size does not grow with claims."""

from dataclasses import dataclass, field
from datetime import date, datetime

from analytics.learning import learn, topics
from analytics.learning.mastery import Estimate, Level, Mastery
from analytics.learning.record import Learner
from analytics.learning.topics import AREAS, Topic
from analytics.totals.tallies import Tally
from games.rules.protocol import Focus
from games.rules.times_tables import TIMES_TABLES

# Raise the first number when a stored shape, or the way that a claim is marked, changes.
# Every student is then recounted from the log.
VERSION = f"4.{learn.VERSION}"


@dataclass
class Totals:
    tallies: dict[Topic, Tally] = field(default_factory=dict)
    # First tries, by verdict.
    mistakes: dict[str, int] = field(default_factory=dict)
    # Of every kind, counted or not.
    claims: int = 0
    set_aside: int = 0


@dataclass
class WeekPoint:
    monday: date
    # By area.
    tallies: dict[Topic, Tally] = field(default_factory=dict)
    # The share of each area known at the week's last claim, where there was enough to say.
    known: dict[Topic, float] = field(default_factory=dict)


@dataclass
class Before:
    # Only those that had a level.
    estimates: dict[Topic, Estimate]
    needs: Focus


@dataclass
class Counted:
    """The part of `RunningTotals` that advice needs, which is quicker to read alone."""

    learner: Learner = field(default_factory=Learner)
    last_move: int = 0


@dataclass
class RunningTotals(Counted):
    totals: Totals = field(default_factory=Totals)
    week: WeekPoint | None = None
    # For each fraction family, how many of its mistakes were in scaling by each times table.
    scaled_wrongly: dict[Topic, dict[int, int]] = field(default_factory=dict)
    # The assignments that have a baseline.
    assignments: list[int] = field(default_factory=list)
    last_played: datetime | None = None

    def latest_week(self) -> WeekPoint | None:
        if self.week is None or self.last_played is None:
            return None
        mastery = Mastery(self.learner, self.last_played)
        known = {area: share for area in AREAS if (share := mastery.share_known(area)) is not None}
        return WeekPoint(self.week.monday, self.week.tallies, known)

    def before(self, at: datetime) -> Before:
        mastery = Mastery(self.learner, at)
        tables = map(topics.times_table, TIMES_TABLES)
        families = map(topics.family, mastery.families_met())
        return Before(_with_a_level(mastery, [*AREAS, *tables, *families]), mastery.needs())


def _with_a_level(mastery: Mastery, among: list[Topic]) -> dict[Topic, Estimate]:
    estimates = {topic: mastery.of(topic) for topic in among if mastery.has_met(topic)}
    return {t: found for t, found in estimates.items() if found.level != Level.NOT_ENOUGH_YET}
