"""Mistakes with equivalent fractions whose likely cause is a times table."""

from dataclasses import dataclass
from datetime import datetime
from math import sqrt

from analytics.learning.evidence import fractions_compared
from analytics.learning.mastery import Level, Mastery
from analytics.learning.misconceptions import (
    FEWEST_ITEMS,
    FEWEST_MATCHES,
    KEPT_SIGHTINGS,
    STOPPED_AFTER,
    count,
)
from analytics.learning.record import Learner, Rate, Scaling, Sighting
from analytics.learning.topics import TIMES_TABLES
from games.rules.claims import Claim, Kind

# Errors on a multiplier must outrun those on the others by this many standard errors, and be
# at least this many times as frequent.
STANDARD_ERRORS = 2.0
TIMES_AS_FREQUENT = 2.0


@dataclass(frozen=True)
class Link:
    times_table: int
    # The latest wrong claims that turned on this multiplier, newest first.
    claim_ids: tuple[int, ...]


def table_links(learner: Learner, at: datetime) -> list[Link]:
    """The weak times tables on which this child's equivalence errors gather."""
    mastery = Mastery(learner, at)
    links = []
    for table, scaling in sorted(learner.scalings.items()):
        recent = [seen for seen in scaling.recent if at.timestamp() - seen.at <= STOPPED_AFTER]
        others = [other.errors for key, other in sorted(learner.scalings.items()) if key != table]
        if (
            len(recent) >= FEWEST_MATCHES
            and len({seen.item for seen in recent}) >= FEWEST_ITEMS
            and _stands_out(scaling.errors, others)
            and mastery.times_table(table).level == Level.NEEDS_HELP
        ):
            links.append(Link(table, tuple(seen.claim_id for seen in reversed(recent))))
    return links


def follow(learner: Learner, claim: Claim, sighting: Sighting) -> None:
    for multiplier in multipliers(claim):
        scaling = learner.scalings.setdefault(multiplier, Scaling())
        count(scaling.errors, not claim.verdict.ok)
        if not claim.verdict.ok:
            scaling.recent = [*scaling.recent, sighting][-KEPT_SIGHTINGS:]


def multipliers(claim: Claim) -> list[int]:
    """The tables used in scaling one fraction to another: 6 and 7 for 3/4 = 21/24."""
    compared = fractions_compared(claim)
    found = set()
    for other in compared[1:]:
        (top, big_top), (bottom, big_bottom) = map(sorted, zip(compared[0], other, strict=True))
        if big_bottom % bottom == 0:
            found.add(big_bottom // bottom)
        # Any answer at all is a multiple of a top of 1.
        forced = claim.kind == Kind.MISSING_NUMERATOR and top == 1
        if top and big_top % top == 0 and not forced:
            found.add(big_top // top)
    return sorted(found.intersection(TIMES_TABLES))


def _stands_out(own: Rate, others: list[Rate]) -> bool:
    hits, chances = sum(rate.hits for rate in others), sum(rate.chances for rate in others)
    if not chances:
        return False
    here, elsewhere = own.hits / own.chances, hits / chances
    pooled = (own.hits + hits) / (own.chances + chances)
    error = sqrt(pooled * max(1 - pooled, 0) * (1 / own.chances + 1 / chances))
    return here - elsewhere > STANDARD_ERRORS * error and here >= TIMES_AS_FREQUENT * elsewhere
