"""Estimates and levels, as of a given time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from analytics.learning import lapses, topics
from analytics.learning.beliefs import normal_cdf
from analytics.learning.knowledge import Knowledge
from analytics.learning.levels import LOWER_LINE, Level, held_to_its_answers, level_of, worth_at
from analytics.learning.record import Learner, TopicEvidence
from analytics.learning.shares import INTERVAL_Z, Share, Shares
from analytics.learning.topics import Topic
from games.rules.protocol import Focus
from games.rules.teaching_order import ALL_TAUGHT, Taught

__all__ = ["Estimate", "Level", "Mastery"]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """The share of a topic that the child knows, leaving aside slips and lucky guesses.

    With a level of "not enough yet" the figures are mostly borrowed, and should not be shown.
    """

    mean: float
    low: float
    high: float
    level: Level
    # What the claims are worth now, in typed answers.
    evidence: float
    # How many claims there have been.
    right: int
    wrong: int


class Mastery:
    """What one child knows at one moment. Make a new one after the record changes."""

    def __init__(self, learner: Learner, at: datetime) -> None:
        self._learner = learner
        self._at = at.timestamp()
        self._shares = Shares(Knowledge(learner, self._at))
        self._estimates: dict[Topic, Estimate] = {}

    def of(self, topic: Topic) -> Estimate:
        if topic not in self._estimates:
            self._estimates[topic] = self._estimate(topic)
        return self._estimates[topic]

    def share_known(self, area: Topic) -> float | None:
        """The mean of an area's estimate if it has a level. Which level is slower to find."""
        if not self.has_met(area):
            return None
        share = self._share(area)
        level = level_of(self._learner, area, share, self._at)
        deciding = self._levels_of_parts(area) if level == Level.SECURE else [level]
        return share.mean if any(each != Level.NOT_ENOUGH_YET for each in deciding) else None

    def times_table(self, number: int) -> Estimate:
        return self.of(topics.times_table(number))

    def fact(self, one: int, other: int) -> Estimate:
        return self.of(topics.fact(one, other))

    def chance_weak(self, topic: Topic) -> float:
        """Roughly how likely it is that the share known lies below the line between levels."""
        estimate = self.of(topic)
        spread = max(estimate.mean - estimate.low, 0.001) / INTERVAL_Z
        return normal_cdf((LOWER_LINE - estimate.mean) / spread)

    def chance_forgotten(self, topic: Topic) -> float:
        """That a table or family has lapsed, whether or not its mistakes show that yet."""
        return lapses.chance_at(self._learner.tallies.get(topic) or TopicEvidence(), self._at)

    def has_met(self, topic: Topic) -> bool:
        """If not, its level is sure to be "not enough yet"."""
        return topic in self._learner.tallies

    def families_met(self) -> list[int]:
        met = (topic for topic in self._learner.tallies if topics.kind_of(topic) == "family")
        return sorted(topics.numbers_in(topic)[0] for topic in met)

    def to_work_on(self, among: Sequence[Topic]) -> list[Topic]:
        """Up to two that need help or, failing that, are developing; the easiest first."""
        met = list(filter(self.has_met, among))
        for level in (Level.NEEDS_HELP, Level.DEVELOPING):
            if found := [topic for topic in met if self.of(topic).level == level]:
                return sorted(found, key=topics.place_in_teaching)[:2]
        return []

    def needs(self, taught: Taught = ALL_TAUGHT) -> Focus:
        """Two times tables and two families at most: empty unless the evidence shows a need."""
        tables = self.to_work_on([topics.times_table(number) for number in taught])
        families = self.to_work_on([topics.family(number) for number in self.families_met()])
        return Focus(
            times_tables=tuple(topics.numbers_in(topic)[0] for topic in tables),
            families=tuple(topics.numbers_in(topic)[0] for topic in families),
        )

    def _share(self, topic: Topic) -> Share:
        tally = self._learner.tallies.get(topic) or TopicEvidence()
        return held_to_its_answers(self._shares.of(topic), tally)

    def _estimate(self, topic: Topic) -> Estimate:
        tally = self._learner.tallies.get(topic) or TopicEvidence()
        share = self._share(topic)
        level = level_of(self._learner, topic, share, self._at)
        if level == Level.SECURE and topic in topics.AREAS:
            level = self._level_of_most_parts(topic)
        return Estimate(
            mean=share.mean,
            low=share.low,
            high=share.high,
            level=level,
            evidence=worth_at(tally, self._at),
            right=tally.right,
            wrong=tally.wrong,
        )

    def _level_of_most_parts(self, area: Topic) -> Level:
        """An area is secure only if most of its tables or families that have a level are."""
        levels = list(self._levels_of_parts(area))
        weak = levels.count(Level.DEVELOPING) + levels.count(Level.NEEDS_HELP)
        if levels.count(Level.SECURE) > weak:
            return Level.SECURE
        return Level.DEVELOPING if weak else Level.NOT_ENOUGH_YET

    def _levels_of_parts(self, area: Topic) -> Iterator[Level]:
        parts = (each for each in self._learner.tallies if topics.area_holding(each) == area)
        return (self.of(part).level for part in parts)
