"""The filter: independent Gaussian beliefs, a few of which bear on each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt

from analytics.learning.topics import TABLES_OVERALL, Topic, kind_of

DAY = 24 * 60 * 60
YEAR = 365.25 * DAY
# Stored numbers are rounded, which keeps a record small.
PLACES = 5
_ROOT_2, _ROOT_2_PI = sqrt(2), sqrt(2 * pi)


@dataclass(slots=True)
class Belief:
    mean: float
    variance: float
    # The time up to which it has been aged, in seconds since 1970.
    at: float


@dataclass(frozen=True, kw_only=True)
class Constants:
    # The starting variance for each kind of topic.
    variances: Mapping[str, float]
    # For each kind of topic, the share of the way back to its starting variance that a belief
    # goes with each answer, because practice changes what a child knows.
    practice: Mapping[str, float]
    # How fast a belief returns to where it started, a year.
    fading: float
    # What the belief about times tables overall gains in a year.
    growth: float


# docs/mastery.md says which of these rest on real answers and which on simulation.
CONSTANTS = Constants(
    variances={
        "tables": 0.76,
        "table": 0.6,
        "fact": 0.8,
        "fractions": 0.6,
        "family": 0.5,
        "value": 0.2,
        "patterns": 0.5,
        "adding": 1.0,
        "statements": 0.2,
    },
    practice={
        "tables": 0.001,
        "table": 0.008,
        "fact": 0.03,
        "fractions": 0.001,
        "family": 0.008,
        "value": 0.01,
        "patterns": 0.008,
        "adding": 0.02,
        "statements": 0.001,
    },
    fading=0.12,
    growth=0.14,
)


@dataclass(frozen=True, kw_only=True, slots=True)
class Item:
    """Something that a child may be asked."""

    # The overall one first.
    topics: tuple[Topic, ...]
    ease: float
    # The chance of being right without knowing.
    guess: float = 0.0


def normal_cdf(z: float) -> float:
    return erfc(-z / _ROOT_2) / 2


class Beliefs:
    """A child's stored beliefs as they stand at one moment. Only `update` changes the store."""

    def __init__(
        self, stored: dict[Topic, Belief], at: float, constants: Constants = CONSTANTS
    ) -> None:
        self._stored = stored
        self._at = at
        self._constants = constants

    def __getitem__(self, topic: Topic) -> Belief:
        belief = self._stored.get(topic)
        # Less than a day changes nothing that shows, and most answers come minutes apart.
        if belief is not None and self._at - belief.at < DAY:
            return belief
        start = self._constants.variances[kind_of(topic)]
        if belief is None:
            return Belief(0.0, start, self._at)
        years = (self._at - belief.at) / YEAR
        kept = exp(-self._constants.fading * years)
        gained = self._constants.growth * years if topic == TABLES_OVERALL else 0.0
        variance = belief.variance * kept**2 + start * (1 - kept**2)
        return Belief(belief.mean * kept + gained, variance, self._at)

    def chance_right(self, item: Item) -> float:
        z, _ = _standing(item, [self[topic] for topic in item.topics])
        return item.guess + (1 - item.guess) * normal_cdf(z)

    def update(self, item: Item, right: bool, weights: Sequence[float] | None = None) -> None:
        """Take in one answer.

        `weights` has one for each of the item's topics, whose belief moves that share of the way.
        """
        beliefs = [self[topic] for topic in item.topics]
        z, spread = _standing(item, beliefs)
        density = exp(-z * z / 2) / _ROOT_2_PI
        if right:
            pull = (1 - item.guess) * density / (item.guess + (1 - item.guess) * normal_cdf(z))
        else:
            pull = -density / normal_cdf(-z)
        step, narrowing = pull / spread, pull * (pull + z) / spread**2
        weights = weights or [1.0] * len(beliefs)
        for topic, old, weight in zip(item.topics, beliefs, weights, strict=True):
            kind = kind_of(topic)
            variance = old.variance * max(1 - weight * old.variance * narrowing, 0.05)
            room = self._constants.variances[kind] - variance
            self._stored[topic] = Belief(
                round(old.mean + weight * old.variance * step, PLACES),
                round(variance + weight * self._constants.practice[kind] * room, PLACES),
                old.at,
            )


def _standing(item: Item, beliefs: Sequence[Belief]) -> tuple[float, float]:
    """How many spreads the child stands above the item, and the spread."""
    mean, variance = item.ease, 1.0
    for belief in beliefs:
        mean += belief.mean
        variance += belief.variance
    spread = sqrt(variance)
    # Clamped so that a wildly unlikely answer cannot divide by zero.
    return max(-6.0, min(6.0, mean / spread)), spread
