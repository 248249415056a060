"""Noticing that a table or family has been forgotten, sooner than a long good record would allow.

Between lessons there is a small chance that it has lapsed. Each answer then weighs that against
the beliefs. As the beliefs catch up they explain the mistakes as well, and the chance falls away.
"""

from analytics.learning.beliefs import DAY, PLACES
from analytics.learning.evidence import Observation
from analytics.learning.record import TopicEvidence

# The chance of a lapse for each day without an answer, and the most that this comes to.
A_DAY = 0.007
MOST_UNSEEN = 0.08
# The share of a lapsed topic that is still known.
STILL_KNOWN = 0.5


def chance_at(tally: TopicEvidence, now: float) -> float:
    days = max(now - tally.at, 0) / DAY if tally.worth else 0
    return tally.lapse + (1 - tally.lapse) * min(A_DAY * days, MOST_UNSEEN)


def follow(tally: TopicEvidence, seen: Observation, expected: float, now: float) -> None:
    """`expected` is the chance that the beliefs gave to a right answer."""
    chance = chance_at(tally, now)
    guess = seen.item.guess
    if_lapsed = min(guess + (1 - guess) * STILL_KNOWN, expected)
    odds = if_lapsed / expected if seen.right else (1 - if_lapsed) / (1 - expected)
    weighed = chance * odds**seen.weight
    tally.lapse = round(weighed / (weighed + 1 - chance), PLACES)
