"""The share of a topic that a child knows, with an interval."""

from collections import Counter
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from analytics.learning import items
from analytics.learning.beliefs import normal_cdf
from analytics.learning.knowledge import Knowledge
from analytics.learning.lapses import STILL_KNOWN
from analytics.learning.topics import Topic

# The interval holds the middle 80% of belief.
INTERVAL_Z = 1.2816
TAIL = 0.1


class Share(NamedTuple):
    low: float
    mean: float
    high: float

    def allowing_for(self, lapse: float) -> "Share":
        """Mixed with this chance that the topic has been forgotten."""
        mean = self.mean - lapse * max(self.mean - STILL_KNOWN, 0)
        # The interval leaves out the lowest tenth, so a smaller chance than that does not move it.
        beyond = min(max(lapse - TAIL, 0) / (2 * TAIL), 1)
        low = self.low - beyond * max(self.low - STILL_KNOWN, 0)
        return Share(min(low, mean), mean, self.high)


class Shares:
    """Make a new one after the record changes."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        # Each fact is in two tables and the whole, and is worked out once.
        self._facts: dict[Topic | None, tuple[float, float]] = {}

    def of(self, topic: Topic) -> Share:
        asked, beliefs = items.standing_for(topic), self._knowledge.beliefs
        # The doubt that the items share moves them all together; the rest averages out.
        shared = 0.0
        for each, part in _drawn_on(topic):
            shared += beliefs[each].variance * part
        return self._counted(asked, shared) if asked[0].fact else self._rate(asked, shared)

    def _counted(self, facts: tuple[items.Item, ...], shared: float) -> Share:
        """How many of these very facts are known. Once each has been asked, little is in doubt."""
        total = variance = slopes = 0.0
        for item in facts:
            if not (found := self._facts.get(item.fact)):
                found = self._facts[item.fact] = self._knowledge.known_and_slope(item)
            known, slope = found
            total += known
            variance += known * (1 - known)
            slopes += slope
        mean = total / len(facts)
        reach = INTERVAL_Z * sqrt(max(variance, 0) + shared * slopes**2) / len(facts)
        return Share(max(mean - reach, 0.0), mean, min(mean + reach, 1.0))

    def _rate(self, asked: tuple[items.Item, ...], shared: float) -> Share:
        """The chance of knowing one more question like these, of which there is no end."""
        reach = INTERVAL_Z * sqrt(shared)
        low = mean = high = 0.0
        for item in asked:
            z, spread = self._knowledge.beliefs.standing(item.knowing)
            own = sqrt(spread * spread - shared)
            low += normal_cdf((z * spread - reach) / own)
            mean += normal_cdf(z)
            high += normal_cdf((z * spread + reach) / own)
        return Share(low / len(asked), mean / len(asked), high / len(asked))


@lru_cache(maxsize=4096)
def _drawn_on(topic: Topic) -> tuple[tuple[Topic, float], ...]:
    """For each belief behind a topic, the square of the share of its items that draw on it."""
    asked = items.standing_for(topic)
    uses = Counter(each for item in asked for each in item.knowing.topics)
    return tuple((each, (count / len(asked)) ** 2) for each, count in uses.items())
