"""The model of one answer: the child knows it and takes care, or else guesses.

A multiplication fact is either known or not, so its answers are kept as odds of its own. The
beliefs about its tables say how likely it was to be known before those answers.
"""

from math import exp, log

from analytics.learning.beliefs import DAY, PLACES, Beliefs, normal_cdf, normal_pdf, pull_of
from analytics.learning.items import Item
from analytics.learning.record import FactEvidence, Learner

# A fact's answers never count for more than these log odds, so that a few more can overturn any
# number of them. The lower one has to outweigh how likely the easiest facts are to be known.
LOWEST, HIGHEST = -7.0, 4.0
# They count for half after this long.
FACT_HALF_LIFE = 60 * DAY
_FADING = log(2) / FACT_HALF_LIFE


class Knowledge:
    """What one child knows at one moment, in seconds since 1970. `update` changes the record."""

    def __init__(self, learner: Learner, at: float) -> None:
        self.beliefs = Beliefs(learner.beliefs, at)
        self._facts = learner.facts
        self._at = at

    def chance_known(self, item: Item) -> float:
        return self.known_and_slope(item)[0]

    def known_and_slope(self, item: Item) -> tuple[float, float]:
        """The chance that it is known, and how fast that rises with the beliefs behind it."""
        z, spread = self.beliefs.standing(item.knowing)
        odds = exp(self._log_odds(item))
        if odds != 1:
            # The beliefs have already moved for this fact's own answers. Take that back out.
            z -= pull_of(odds, z) * (1 - spread**-2)
        before = normal_cdf(z)
        scale = 1 + (odds - 1) * before
        return odds * before / scale, odds * normal_pdf(z) / (spread * scale**2)

    def chance_right(self, item: Item) -> float:
        return item.guess + (1 - item.guess) * self.chance_known(item) * self._chance_careful(item)

    def update(self, item: Item, right: bool, weight: float = 1.0, overall: float = 1.0) -> None:
        """Take in one answer, which counts as `weight` of a whole one.

        The belief about its whole area moves only the share `overall` of the way.
        """
        shares = [overall, *[1.0] * (len(item.knowing.topics) - 1)]
        known, careful = self.chance_known(item), self._chance_careful(item)
        odds = _odds(right, item.guess, careful)
        if item.fact:
            earlier = self._log_odds(item)
            now = max(LOWEST, min(HIGHEST, earlier + weight * log(odds)))
            self._facts[item.fact] = FactEvidence(round(now, PLACES), self._at)
            self.beliefs.update(item.knowing, exp(now), shares, in_place_of=exp(earlier))
        else:
            self.beliefs.update(item.knowing, odds, [weight * share for share in shares])
        weights = [weight] * len(item.care.topics)
        self.beliefs.update(item.care, _odds(right, item.guess, known), weights)

    def _chance_careful(self, item: Item) -> float:
        return normal_cdf(self.beliefs.standing(item.care)[0])

    def _log_odds(self, item: Item) -> float:
        if not (item.fact and (evidence := self._facts.get(item.fact))):
            return 0.0
        age = self._at - evidence.at
        return evidence.log_odds * exp(-_FADING * age) if age > 0 else evidence.log_odds


def _odds(right: bool, guess: float, other: float) -> float:
    """How much likelier the answer is if one hurdle is cleared, given the chance of the other."""
    return 1 + other * (1 - guess) / max(guess, 1e-9) if right else 1 - other
