"""Times tables that a child steers round when their hand offers another match.

This describes their choices and no more: it is neither a mistake nor evidence for mastery.
"""

from dataclasses import dataclass
from datetime import datetime
from math import log

from analytics.learning.beliefs import PLACES
from analytics.learning.record import Choices, Learner, Sighting
from analytics.learning.sightings import KEPT, fresh
from games.rules.claims import Claim
from games.rules.meanings import (
    Match,
)

# Avoiding a table is taken to mean picking its cards this share as often as a free choice would.
SHARE_PICKED = 0.15
# The choices must be this many times likelier with avoidance than without.
NAMED_AT = log(200)
HIGHEST_SCORE = 1.5 * NAMED_AT


@dataclass(frozen=True)
class Avoidance:
    times_table: int
    # The latest calls made while a match in this table was passed over, newest first.
    claim_ids: tuple[int, ...]


def avoided_tables(learner: Learner, at: datetime) -> list[Avoidance]:
    return [
        Avoidance(table, tuple(seen.claim_id for seen in recent))
        for table, choices in sorted(learner.choices.items())
        if choices.score >= NAMED_AT and (recent := fresh(choices.recent, at))
    ]


def follow(learner: Learner, claim: Claim, sighting: Sighting) -> None:
    said = claim.meaning
    if not (isinstance(said, Match) and said.target and claim.verdict.ok):
        return
    routes: dict[int, list[int]] = {}
    for card, factor in said.open_plays:
        routes.setdefault(card, []).append(factor)
    # Calling 6 rather than 12 for the same card avoids nothing, so only cards with one route count.
    sole = [factors[0] for factors in routes.values() if len(factors) == 1]
    for table in sorted(set(sole)):
        free = sole.count(table) / len(routes)
        if free == 1:
            continue
        choices = learner.choices.pop(table, None) or Choices()
        if said.factor == table:
            choices.score += log(SHARE_PICKED)
        else:
            choices.score += log((1 - SHARE_PICKED * free) / (1 - free))
            choices.recent = [*choices.recent, sighting][-KEPT:]
        if choices.score > 0:
            choices.score = round(min(choices.score, HIGHEST_SCORE), PLACES)
            learner.choices[table] = choices
