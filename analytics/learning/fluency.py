"""Speed of recall. It is reported beside mastery and never mixed into it."""

from enum import StrEnum

from analytics.learning.evidence import counts
from games.rules.claims import Claim
from games.rules.meanings import (
    MissingFactor,
    Product,
)

AUTOMATIC_MS = 3000
# The limit in England's multiplication tables check.
IN_TIME_MS = 6000
FEWEST_TIMES = 5


class Band(StrEnum):
    AUTOMATIC = "automatic"
    IN_TIME = "in_time"
    WORKING_IT_OUT = "working_it_out"


def is_recall(claim: Claim) -> bool:
    """Whether this claim's `answer_ms` belongs in a median of recall times."""
    # Any other claim's time has a search for a card in it, or more than one fact.
    recalled = isinstance(claim.meaning, Product | MissingFactor)
    return recalled and claim.verdict.ok and counts(claim)


def band(median_ms: float, answers: int, *, no_timers: bool = False) -> Band | None:
    """None for too few times, and for a child who has the no-timers aid."""
    if no_timers or answers < FEWEST_TIMES:
        return None
    if median_ms <= AUTOMATIC_MS:
        return Band.AUTOMATIC
    return Band.IN_TIME if median_ms <= IN_TIME_MS else Band.WORKING_IT_OUT
