"""Estimates and levels, as of a given time."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache, lru_cache
from math import sqrt
from statistics import NormalDist

from analytics.learning import items, topics
from analytics.learning.beliefs import DAY, Belief, Beliefs, normal_cdf
from analytics.learning.record import Learner, TopicEvidence
from analytics.learning.topics import TIMES_TABLES, Topic
from games.rules.protocol import Focus

# The interval holds the middle 80% of belief.
INTERVAL_Z = 1.2816
# Secure: the mean is above the upper line, and the whole interval above the lower one.
# Needs help: the mean is below the lower line, and the whole interval below the upper one.
LOWER_LINE, UPPER_LINE = 0.75, 0.85
# A wider interval than this is too vague to call developing, until the evidence is this many
# times enough: by then it is the answers that are mixed.
WIDEST = 0.4
PLENTY = 2.5
# The evidence needed for any level, in quick-check questions.
ENOUGH = {"fact": 1.2, "value": 1.2, "tables": 8.0, "fractions": 8.0}
USUALLY_ENOUGH = 4.0
# Secure takes this many times as much: a short run of right answers is common with half known.
TO_BE_SECURE = 1.4
# One mistake, however surprising, never marks a child down.
FEWEST_WRONG = 2
# However often they come up, a few facts do not stand for a table.
FEWEST_FACTS = 6
EVIDENCE_HALF_LIFE = 180 * DAY


class Level(StrEnum):
    NOT_ENOUGH_YET = "not_enough_yet"
    NEEDS_HELP = "needs_help"
    DEVELOPING = "developing"
    SECURE = "secure"


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """The share of a topic that the child would get right, unaided and without guessing.

    With a level of "not enough yet" the figures are mostly borrowed, and should not be shown.
    """

    mean: float
    low: float
    high: float
    level: Level
    # What the claims are worth now, in quick-check questions.
    evidence: float
    # How many claims there have been.
    right: int
    wrong: int


def worth_at(tally: TopicEvidence, at: float) -> float:
    return float(tally.worth * 0.5 ** (max(at - tally.at, 0) / EVIDENCE_HALF_LIFE))


class Mastery:
    """What one child knows at one moment. Make a new one after the record changes."""

    def __init__(self, learner: Learner, at: datetime) -> None:
        self._learner = learner
        self._at = at.timestamp()
        # Topics share beliefs, so each is aged once.
        self._belief = cache(Beliefs(learner.beliefs, self._at).__getitem__)
        self._estimates: dict[Topic, Estimate] = {}

    def of(self, topic: Topic) -> Estimate:
        if topic not in self._estimates:
            self._estimates[topic] = self._estimate(topic)
        return self._estimates[topic]

    def times_table(self, number: int) -> Estimate:
        return self.of(topics.times_table(number))

    def fact(self, one: int, other: int) -> Estimate:
        return self.of(topics.fact(one, other))

    def chance_weak(self, topic: Topic) -> float:
        """Roughly how likely it is that the share known lies below the line between levels."""
        estimate = self.of(topic)
        low, high, line = map(_probit, (estimate.low, estimate.high, LOWER_LINE))
        return normal_cdf(INTERVAL_Z * (2 * line - low - high) / (high - low or 1))

    def has_met(self, topic: Topic) -> bool:
        """If not, its level is sure to be "not enough yet"."""
        return topic in self._learner.tallies

    def families_met(self) -> list[int]:
        met = (topic for topic in self._learner.tallies if topics.kind_of(topic) == "family")
        return sorted(topics.numbers_in(topic)[0] for topic in met)

    def weakest(self, among: Sequence[Topic]) -> list[Topic]:
        """Up to two that need help or, failing that, are developing."""
        met = list(filter(self.has_met, among))
        for level in (Level.NEEDS_HELP, Level.DEVELOPING):
            if found := [topic for topic in met if self.of(topic).level == level]:
                return sorted(found, key=lambda topic: self.of(topic).mean)[:2]
        return []

    def needs(self) -> Focus:
        """The weakest two times tables and families: empty unless the evidence shows a need."""
        tables = self.weakest([topics.times_table(number) for number in TIMES_TABLES])
        families = self.weakest([topics.family(number) for number in self.families_met()])
        return Focus(
            times_tables=tuple(topics.numbers_in(topic)[0] for topic in tables),
            families=tuple(topics.numbers_in(topic)[0] for topic in families),
        )

    def _estimate(self, topic: Topic) -> Estimate:
        low, mean, high = _share_known(self._belief, topic)
        tally = self._learner.tallies.get(topic, TopicEvidence())
        worth = worth_at(tally, self._at)
        enough = ENOUGH.get(topics.kind_of(topic), USUALLY_ENOUGH)
        level = _level(low, mean, high, plenty=worth >= PLENTY * enough)
        if level == Level.SECURE:
            enough *= TO_BE_SECURE
        if worth < enough or not self._borne_out(level, topic, tally):
            level = Level.NOT_ENOUGH_YET
        return Estimate(
            mean=mean,
            low=low,
            high=high,
            level=level,
            evidence=worth,
            right=tally.right,
            wrong=tally.wrong,
        )

    def _borne_out(self, level: Level, topic: Topic, tally: TopicEvidence) -> bool:
        """Whether the topic's own claims show the level, which borrowing alone must never give."""
        mistakes, broad = tally.wrong, True
        if topics.kind_of(topic) in ("table", "tables"):
            names = (item.topics[-1] for item in items.standing_for(topic))
            facts = [self._learner.tallies.get(name) for name in names]
            mistakes -= sum(fact.wrong - 1 for fact in facts if fact and fact.wrong)
            broad = sum(1 for fact in facts if fact and fact.right) >= FEWEST_FACTS
        if level == Level.SECURE:
            return broad and tally.right > tally.wrong
        return mistakes >= FEWEST_WRONG


def _level(low: float, mean: float, high: float, *, plenty: bool) -> Level:
    if mean < LOWER_LINE and high < UPPER_LINE:
        return Level.NEEDS_HELP
    if mean >= UPPER_LINE and low > LOWER_LINE:
        return Level.SECURE
    clear = mean < UPPER_LINE and high - low <= WIDEST
    return Level.DEVELOPING if clear or plenty else Level.NOT_ENOUGH_YET


def _probit(share: float) -> float:
    return NormalDist().inv_cdf(min(max(share, 1e-9), 1 - 1e-9))


@lru_cache(maxsize=4096)
def _drawn_on(topic: Topic) -> dict[Topic, float]:
    """For each belief behind a topic, the share of its items that draw on it."""
    asked = items.standing_for(topic)
    uses = Counter(each for item in asked for each in item.topics)
    return {each: count / len(asked) for each, count in uses.items()}


def _share_known(belief: Callable[[Topic], Belief], topic: Topic) -> tuple[float, float, float]:
    """The low, mean and high chance of a right answer, averaged over the topic's items."""
    asked, shares = items.standing_for(topic), _drawn_on(topic)
    held = {each: belief(each) for each in shares}
    # The doubt that the items share moves them all together; the rest averages out.
    shared = sum(held[each].variance * share**2 for each, share in shares.items())
    reach = INTERVAL_Z * sqrt(shared)
    low = mean = high = 0.0
    for item in asked:
        centre, variance = item.ease, 0.0
        for each in item.topics:
            centre += held[each].mean
            variance += held[each].variance
        own = sqrt(1 + max(variance - shared, 0))
        low += normal_cdf((centre - reach) / own)
        mean += normal_cdf(centre / sqrt(1 + variance))
        high += normal_cdf((centre + reach) / own)
    return low / len(asked), mean / len(asked), high / len(asked)
