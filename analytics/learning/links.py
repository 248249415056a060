"""Mistakes with equivalent fractions whose likely cause is a times table."""

from dataclasses import dataclass, replace
from datetime import datetime
from math import sqrt

from analytics.learning import items, topics
from analytics.learning.comparing import fractions_compared
from analytics.learning.knowledge import Knowledge
from analytics.learning.mastery import Level, Mastery
from analytics.learning.record import Learner, Rate, Scaling, Sighting
from analytics.learning.sightings import KEPT, fresh
from games.rules.claims import Claim
from games.rules.meanings import (
    MissingNumerator,
)
from games.rules.times_tables import TIMES_TABLES

# Errors on a multiplier must outrun those on the others by this many standard errors, and be
# at least this many times as frequent.
STANDARD_ERRORS = 2.0
TIMES_AS_FREQUENT = 2.0
# A fact that the child has this chance of getting right is no excuse for a wrong fraction.
KNOWN_FACT = 0.7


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
        others = [other.errors for key, other in sorted(learner.scalings.items()) if key != table]
        if (
            _stands_out(scaling.errors, others)
            and mastery.times_table(table).level == Level.NEEDS_HELP
        ):
            # Each item is the fact needed, so errors in one family alone are not enough.
            excused = [seen for seen in scaling.recent if mastery.of(seen.item).mean < KNOWN_FACT]
            if recent := fresh(excused, at):
                links.append(Link(table, tuple(seen.claim_id for seen in recent)))
    return links


def follow(learner: Learner, claim: Claim, sighting: Sighting) -> None:
    for multiplier, part in _scaled(claim).items():
        scaling = learner.scalings.setdefault(multiplier, Scaling())
        scaling.errors.count(not claim.verdict.ok)
        if not claim.verdict.ok and part in TIMES_TABLES:
            needed = replace(sighting, item=topics.fact(multiplier, part))
            scaling.recent = [*scaling.recent, needed][-KEPT:]


def about_fractions(claim: Claim, knowledge: Knowledge) -> float:
    """From 0 to 1: less when the claim needed a fact that the child is thought not to know."""
    compared = fractions_compared(claim.meaning)
    if len(compared) != 2:
        return 1.0
    bottom, big_bottom = sorted(pair[1] for pair in compared)
    multiplier, remainder = divmod(big_bottom, bottom)
    if remainder or bottom not in TIMES_TABLES or multiplier not in TIMES_TABLES:
        return 1.0
    return min(knowledge.chance_right(items.fact(bottom, multiplier)) / KNOWN_FACT, 1.0)


def _scaled(claim: Claim) -> dict[int, int]:
    """Each multiplier and what it multiplied: 7 of 3, and 6 of 4, for 3/4 = 21/24."""
    compared = fractions_compared(claim.meaning)
    found = {}
    for other in compared[1:]:
        (top, big_top), (bottom, big_bottom) = map(sorted, zip(compared[0], other, strict=True))
        # Any answer at all is a multiple of a top of 1.
        forced = isinstance(claim.meaning, MissingNumerator) and top == 1
        if top and big_top % top == 0 and not forced:
            found[big_top // top] = top
        if big_bottom % bottom == 0:
            found[big_bottom // bottom] = bottom
    return {multiplier: part for multiplier, part in found.items() if multiplier in TIMES_TABLES}


def _stands_out(own: Rate, others: list[Rate]) -> bool:
    hits, chances = sum(rate.hits for rate in others), sum(rate.chances for rate in others)
    if not chances:
        return False
    here, elsewhere = own.hits / own.chances, hits / chances
    pooled = (own.hits + hits) / (own.chances + chances)
    error = sqrt(pooled * max(1 - pooled, 0) * (1 / own.chances + 1 / chances))
    return here - elsewhere > STANDARD_ERRORS * error and here >= TIMES_AS_FREQUENT * elsewhere
