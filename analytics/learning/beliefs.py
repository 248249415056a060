"""Independent Gaussian beliefs about a child, a few of which bear on each answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from analytics.learning.topics import TABLES_OVERALL, Topic, kind_of

DAY = 24 * 60 * 60
YEAR = 365.25 * DAY
# Stored numbers are rounded, which keeps a record small.
PLACES = 5
# The starting variance for each kind of topic. docs/model.md says what these rest on.
VARIANCES: Mapping[str, float] = {
    "tables": 0.8,
    "table": 0.5,
    "care": 0.35,
    "fractions": 0.5,
    "family": 0.7,
    "value": 0.1,
    "patterns": 0.5,
    "adding": 1.0,
    "statements": 0.2,
}
# The share of the way back to its starting variance that a belief goes with each answer, because
# practice changes what a child knows.
PRACTICE: Mapping[str, float] = {
    "tables": 0.002,
    "table": 0.008,
    "care": 0.002,
    "fractions": 0.001,
    "family": 0.008,
    "value": 0.01,
    "patterns": 0.008,
    "adding": 0.02,
    "statements": 0.001,
}
# How fast a belief returns to where it started, and what times tables overall gain, in a year.
FADING = 0.12
GROWTH = 0.14
_ROOT_2, _ROOT_2_PI = sqrt(2), sqrt(2 * pi)


@dataclass(slots=True)
class Belief:
    mean: float
    variance: float
    # The time up to which it has been aged, in seconds since 1970.
    at: float


class Hurdle(NamedTuple):
    """Something that a child clears with chance Φ(ease + the sum of their standing in `topics`)."""

    topics: tuple[Topic, ...]
    ease: float


def normal_cdf(z: float) -> float:
    return erfc(-z / _ROOT_2) / 2


def normal_pdf(z: float) -> float:
    return exp(-z * z / 2) / _ROOT_2_PI


def pull_of(odds: float, z: float) -> float:
    """The pull on `z` of evidence that is `odds` times as likely if the hurdle is cleared."""
    return (odds - 1) * exp(-z * z / 2) / _ROOT_2_PI / (1 + (odds - 1) * erfc(-z / _ROOT_2) / 2)


class Beliefs:
    """A child's stored beliefs as they stand at one moment. Only `update` changes the store."""

    def __init__(self, stored: dict[Topic, Belief], at: float) -> None:
        self._stored = stored
        self._at = at
        self._aged: dict[Topic, Belief] = {}

    def __getitem__(self, topic: Topic) -> Belief:
        return self._aged.get(topic) or self._aged.setdefault(topic, self._age(topic))

    def standing(self, hurdle: Hurdle) -> tuple[float, float]:
        """How many spreads the child stands above the hurdle, and the spread."""
        (about, mean), variance = hurdle, 1.0
        for topic in about:
            belief = self._aged.get(topic) or self[topic]
            mean += belief.mean
            variance += belief.variance
        spread = sqrt(variance)
        # Clamped so that a wildly unlikely answer cannot divide by zero.
        z = mean / spread
        return -6.0 if z < -6 else 6.0 if z > 6 else z, spread

    def update(
        self, hurdle: Hurdle, odds: float, weights: Sequence[float], *, in_place_of: float = 1.0
    ) -> None:
        """Take in evidence that is `odds` times as likely if the child clears the hurdle.

        `weights` has one for each of its topics, whose belief moves that share of the way.
        `in_place_of` is the odds of earlier evidence that this includes, so that none counts twice.
        """
        z, spread = self.standing(hurdle)
        new, old = pull_of(odds, z), pull_of(in_place_of, z)
        step = (new - old) / spread
        narrowing = (new * (new + z) - old * (old + z)) / spread**2
        for topic, weight in zip(hurdle.topics, weights, strict=True):
            belief, kind = self[topic], kind_of(topic)
            variance = belief.variance * max(1 - weight * belief.variance * narrowing, 0.05)
            variance += weight * PRACTICE[kind] * (VARIANCES[kind] - variance)
            mean = belief.mean + weight * belief.variance * step
            moved = Belief(round(mean, PLACES), round(variance, PLACES), belief.at)
            self._stored[topic] = self._aged[topic] = moved

    def _age(self, topic: Topic) -> Belief:
        belief = self._stored.get(topic)
        # Less than a day changes nothing that shows, and most answers come minutes apart.
        if belief is not None and self._at - belief.at < DAY:
            return belief
        start = VARIANCES[kind_of(topic)]
        if belief is None:
            return Belief(0.0, start, self._at)
        years = (self._at - belief.at) / YEAR
        kept = exp(-FADING * years)
        gained = GROWTH * years if topic == TABLES_OVERALL else 0.0
        variance = belief.variance * kept**2 + start * (1 - kept**2)
        return Belief(belief.mean * kept + gained, variance, self._at)
