"""Estimates and levels, as of a given time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from functools import cache
from math import sqrt
from statistics import NormalDist

from analytics.learning import ease, topics
from analytics.learning.beliefs import DAY, Beliefs, Item, normal_cdf
from analytics.learning.evidence import fact_item, value_item
from analytics.learning.record import Learner, Tally
from analytics.learning.topics import FAMILIES, TIMES_TABLES, Topic
from games.rules.protocol import Focus

# The interval holds the middle 80% of belief.
INTERVAL_Z = 1.2816
# Secure: the whole interval is above this share known. Needs help: it is all below the other.
SECURE_ABOVE = 0.75
HELP_BELOW = 0.8
# A wider interval than this is too vague to call developing.
WIDEST = 0.35
# The evidence needed for any level, in quick-check questions.
ENOUGH = {"fact": 1.5, "value": 1.5, "tables": 8.0, "fractions": 8.0}
USUALLY_ENOUGH = 4.0
# One mistake, however surprising, never makes a level of "needs help".
FEWEST_WRONG = 2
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


def worth_at(tally: Tally, at: float) -> float:
    return float(tally.worth * 0.5 ** (max(at - tally.at, 0) / EVIDENCE_HALF_LIFE))


class Mastery:
    """What one child knows at one moment. Make a new one after the record changes."""

    def __init__(self, learner: Learner, at: datetime) -> None:
        self._learner = learner
        self._at = at.timestamp()
        self._beliefs = Beliefs(learner.beliefs, self._at)
        self._estimates: dict[Topic, Estimate] = {}

    def of(self, topic: Topic) -> Estimate:
        if topic not in self._estimates:
            self._estimates[topic] = self._estimate(topic)
        return self._estimates[topic]

    def times_table(self, number: int) -> Estimate:
        return self.of(topics.times_table(number))

    def fact(self, one: int, other: int) -> Estimate:
        return self.of(topics.fact(one, other))

    def family(self, denominator: int) -> Estimate:
        return self.of(topics.family(denominator))

    def value(self, fraction: Fraction) -> Estimate:
        return self.of(topics.value(fraction))

    def chance_weak(self, topic: Topic) -> float:
        """Roughly how likely it is that the share known lies below the line between levels."""
        estimate = self.of(topic)
        low, high, line = map(_probit, (estimate.low, estimate.high, HELP_BELOW))
        return normal_cdf(INTERVAL_Z * (2 * line - low - high) / (high - low or 1))

    def families_met(self) -> list[int]:
        return sorted(numbers[0] for numbers in self._met("family"))

    def values_met(self, denominator: int) -> list[Fraction]:
        return sorted(Fraction(*pair) for pair in self._met("value") if pair[1] == denominator)

    def needs(self) -> Focus:
        """The weakest two times tables and families: empty unless the evidence shows a need."""
        tables = self._weakest([topics.times_table(number) for number in TIMES_TABLES])
        families = self._weakest([topics.family(number) for number in self.families_met()])
        return Focus(times_tables=tables, families=families)

    def _met(self, kind: str) -> list[tuple[int, ...]]:
        met = self._learner.tallies
        return [topics.numbers_in(topic) for topic in met if topics.kind_of(topic) == kind]

    def _weakest(self, among: Sequence[Topic]) -> tuple[int, ...]:
        for level in (Level.NEEDS_HELP, Level.DEVELOPING):
            found = [topic for topic in among if self.of(topic).level == level]
            if found:
                found.sort(key=lambda topic: self.of(topic).mean)
                return tuple(topics.numbers_in(topic)[0] for topic in found[:2])
        return ()

    def _estimate(self, topic: Topic) -> Estimate:
        low, mean, high = share_known(self._beliefs, items_in(topic))
        tally = self._learner.tallies.get(topic, Tally())
        worth = worth_at(tally, self._at)
        if worth < ENOUGH.get(topics.kind_of(topic), USUALLY_ENOUGH):
            level = Level.NOT_ENOUGH_YET
        elif high < HELP_BELOW and tally.wrong >= FEWEST_WRONG:
            level = Level.NEEDS_HELP
        elif low > SECURE_ABOVE and tally.right > tally.wrong:
            level = Level.SECURE
        elif high - low <= WIDEST and tally.wrong:
            level = Level.DEVELOPING
        else:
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


def _probit(share: float) -> float:
    return NormalDist().inv_cdf(min(max(share, 1e-9), 1 - 1e-9))


@cache
def items_in(topic: Topic) -> tuple[Item, ...]:
    """The questions that stand for a topic."""
    match topics.kind_of(topic), topics.numbers_in(topic):
        case "fact", (one, other):
            return (fact_item(one, other),)
        case "table", (number,):
            return tuple(fact_item(number, other) for other in TIMES_TABLES)
        case "tables", ():
            return tuple(fact_item(a, b) for a in TIMES_TABLES for b in TIMES_TABLES if a <= b)
        case "value", (top, bottom):
            return (value_item(Fraction(top, bottom), ease.USUAL_MULTIPLIER),)
        case "family", (denominator,):
            values = topics.usual_values(denominator)
            return tuple(value_item(value, ease.USUAL_MULTIPLIER) for value in values)
        case "fractions", ():
            return tuple(item for number in FAMILIES for item in items_in(topics.family(number)))
        case "patterns" | "adding", ():
            easiness = ease.RUN if topic == topics.PATTERNS else ease.SUM
            return (Item(topics=(topics.FRACTIONS_OVERALL, topic), ease=easiness),)
    raise ValueError(f"{topic!r} is not a topic.")


def share_known(beliefs: Beliefs, items: Sequence[Item]) -> tuple[float, float, float]:
    """The low, mean and high chance of a right answer, averaged over these items."""
    uses = Counter(topic for item in items for topic in item.topics)
    # The doubt that the items share moves them all together; the rest averages out.
    shared = sum(beliefs[t].variance * (count / len(items)) ** 2 for t, count in uses.items())
    reach = INTERVAL_Z * sqrt(shared)
    low = mean = high = 0.0
    for item in items:
        centre, variance = beliefs.total(item.topics)
        centre += item.ease
        own = sqrt(1 + max(variance - shared, 0))
        low += normal_cdf((centre - reach) / own)
        mean += normal_cdf(centre / sqrt(1 + variance))
        high += normal_cdf((centre + reach) / own)
    return low / len(items), mean / len(items), high / len(items)
