"""Folding claims into a student's record."""

from collections.abc import Sequence
from datetime import datetime

from analytics.learning import links, misconceptions, reviews
from analytics.learning.beliefs import PLACES, Beliefs
from analytics.learning.evidence import Observation, counts, observations
from analytics.learning.mastery import worth_at
from analytics.learning.record import Learner, Sighting, Tally
from analytics.learning.topics import Topic
from games.rules.claims import Claim

# Raise this whenever the same log would give a different record, so that stored ones are rebuilt.
VERSION = 1
# A teacher's own deck can make any number of fractions. Past this, the longest unused are dropped.
MOST_TOPICS = 400


def learn(learner: Learner, claims: Sequence[Claim], ids: Sequence[int], at: datetime) -> None:
    """Add one move's claims to the record, in place. Give moves in the order of the log.

    The result depends only on the record and the arguments, so running totals equal a rebuild.
    """
    now = at.timestamp()
    beliefs = Beliefs(learner.beliefs, now)
    for claim, claim_id, observed in zip(claims, ids, observations(claims), strict=True):
        if not counts(claim):
            continue
        sighting = Sighting(claim_id, misconceptions.item_of(claim), now)
        # Before the update, so that a mistake is not its own excuse.
        misconceptions.follow(learner, claim, sighting, beliefs)
        links.follow(learner, claim, sighting)
        reviews.follow(learner, claim, now)
        for seen in observed:
            beliefs.update(seen.item, seen.right, seen.weight)
        _tally(learner, observed, now)
    _trim(learner)


def _tally(learner: Learner, observed: Sequence[Observation], now: float) -> None:
    """Count the claim once for each topic, so that a tally agrees with the claims listed."""
    worth: dict[Topic, float] = {}
    for seen in observed:
        for topic in seen.item.topics:
            worth[topic] = worth.get(topic, 0) + seen.worth
    for topic, added in worth.items():
        tally = learner.tallies.setdefault(topic, Tally())
        tally.right += observed[0].right
        tally.wrong += not observed[0].right
        tally.worth = round(worth_at(tally, now) + added, PLACES)
        tally.at = max(tally.at, now)


def _trim(learner: Learner) -> None:
    if (extra := len(learner.tallies) - MOST_TOPICS) > 0:
        open_ended = [topic for topic in learner.tallies if topic.startswith(("value:", "family:"))]
        for topic in sorted(open_ended, key=lambda t: (learner.tallies[t].at, t))[:extra]:
            del learner.tallies[topic], learner.beliefs[topic]
