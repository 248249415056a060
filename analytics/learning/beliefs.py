"""The filter: independent Gaussian beliefs, a few of which bear on each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

from analytics.learning.topics import Topic, kind_of

DAY = 24 * 60 * 60
YEAR = 365.25 * DAY
# Stored numbers are rounded, which keeps a record small.
PLACES = 6


@dataclass(frozen=True)
class Belief:
    mean: float
    variance: float
    # When it was last changed, in seconds since 1970.
    at: float


@dataclass(frozen=True, kw_only=True)
class Constants:
    # The starting variance for each kind of topic.
    variances: Mapping[str, float]
    # How fast a belief returns to where it started, a year.
    fading: float
    # The share of the way back to its starting variance that a belief goes with each answer,
    # because practice changes what a child knows.
    practice: float


CONSTANTS = Constants(
    variances={
        "tables": 0.76,
        "table": 0.4,
        "fact": 0.4,
        "fractions": 0.76,
        "family": 0.5,
        "value": 0.15,
        "patterns": 0.5,
        "adding": 0.8,
    },
    fading=0.12,
    practice=0.01,
)


@dataclass(frozen=True, kw_only=True)
class Item:
    """Something that a child may be asked."""

    topics: tuple[Topic, ...]
    ease: float
    # The chance of being right without knowing.
    guess: float = 0.0


def normal_cdf(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2


class Beliefs:
    """A child's stored beliefs as they stand at one moment. `update` changes the store."""

    def __init__(
        self, stored: dict[Topic, Belief], at: float, constants: Constants = CONSTANTS
    ) -> None:
        self._stored = stored
        self._at = at
        self._constants = constants
        self._aged: dict[Topic, Belief] = {}

    def __getitem__(self, topic: Topic) -> Belief:
        if topic not in self._aged:
            self._aged[topic] = self._age(topic)
        return self._aged[topic]

    def total(self, topics: Sequence[Topic]) -> tuple[float, float]:
        """The mean and variance of these beliefs' sum."""
        mean = variance = 0.0
        for topic in topics:
            belief = self[topic]
            mean += belief.mean
            variance += belief.variance
        return mean, variance

    def chance_right(self, item: Item) -> float:
        mean, variance = self.total(item.topics)
        return item.guess + (1 - item.guess) * normal_cdf((item.ease + mean) / sqrt(1 + variance))

    def update(self, item: Item, right: bool, weight: float = 1.0) -> None:
        """Take in one answer. A weight under 1 moves the beliefs only that share of the way."""
        mean, variance = self.total(item.topics)
        spread = sqrt(1 + variance)
        # Clamped so that a wildly unlikely answer cannot divide by zero.
        z = max(-6.0, min(6.0, (item.ease + mean) / spread))
        density = exp(-z * z / 2) / sqrt(2 * pi)
        if right:
            pull = (1 - item.guess) * density / (item.guess + (1 - item.guess) * normal_cdf(z))
        else:
            pull = -density / normal_cdf(-z)
        narrowing = weight * pull * (pull + z) / spread**2
        for topic in item.topics:
            old = self[topic]
            variance = old.variance * max(1 - old.variance * narrowing, 0.05)
            variance += (
                weight
                * self._constants.practice
                * (self._start(topic) - variance)
                * (
                    # Every answer touches the overall belief, so it would never settle.
                    1.0 if ":" in topic else 0.1
                )
            )
            self._stored[topic] = self._aged[topic] = Belief(
                round(old.mean + weight * old.variance * pull / spread, PLACES),
                round(variance, PLACES),
                old.at,
            )

    def _start(self, topic: Topic) -> float:
        return self._constants.variances[kind_of(topic)]

    def _age(self, topic: Topic) -> Belief:
        start = self._start(topic)
        belief = self._stored.get(topic)
        if belief is None:
            return Belief(0.0, start, self._at)
        if belief.at >= self._at:
            return belief
        kept = exp(-self._constants.fading * (self._at - belief.at) / YEAR)
        return Belief(
            belief.mean * kept, belief.variance * kept**2 + start * (1 - kept**2), self._at
        )
