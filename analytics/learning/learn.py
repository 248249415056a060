"""Folding claims into a student's record."""

from collections.abc import Sequence
from datetime import datetime

from analytics.learning import avoidance, links, misconceptions, reviews
from analytics.learning.beliefs import PLACES, Beliefs
from analytics.learning.evidence import Observation, counts, observations
from analytics.learning.mastery import worth_at
from analytics.learning.record import Learner, Sighting, TopicEvidence
from analytics.learning.topics import Topic, kind_of
from games.rules.claims import Claim

# Raise this whenever the same log would give a different record, so that stored ones are rebuilt.
VERSION = 5
# Quick checks bring mistakes back, so one gap would otherwise count as many. A mistake made
# again counts in full against its own fact, and this much against anything wider.
REPEAT_WEIGHT = 0.2
# The overall belief is for borrowing while evidence is thin. Left free, one bad check on the 7s
# would drag every other table down. It moves half as far after this many claims, down to a floor.
SETTLING = 40
SETTLED_WEIGHT = 0.2
# More than this is not banked, so that a year with no answers ends in "not enough yet".
MOST_WORTH = 14.0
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
        avoidance.follow(learner, claim, sighting)
        again = reviews.is_repeat(learner, claim)
        reviews.follow(learner, claim, now)
        if not again:
            links.follow(learner, claim, sighting)
        if (share := links.about_fractions(claim, beliefs)) < 1:
            observed = [seen._replace(weight=seen.weight * share) for seen in observed]
        for seen in observed:
            beliefs.update(seen.item, seen.right, _weights(learner, seen, again))
        _tally(learner, observed, again, now)
        if not claim.verdict.ok:
            against = {topic for seen in observed for topic in seen.topics}
            misconceptions.count_against(learner, claim, against)
    _trim(learner)


def _weights(learner: Learner, seen: Observation, again: bool) -> list[float]:
    weights = [_share(topic, again) * seen.weight for topic in seen.item.topics]
    if seen.own_table_only:
        weights[0] = 0.0
    elif overall := learner.tallies.get(seen.item.topics[0]):
        weights[0] *= max(SETTLING / (SETTLING + overall.right + overall.wrong), SETTLED_WEIGHT)
    return weights


def _share(topic: Topic, again: bool) -> float:
    return REPEAT_WEIGHT if again and kind_of(topic) != "fact" else 1.0


def _tally(learner: Learner, observed: Sequence[Observation], again: bool, now: float) -> None:
    """Count the claim once for each topic, so that a tally agrees with the claims listed."""
    worth: dict[Topic, float] = {}
    for seen in observed:
        for topic in seen.topics:
            worth[topic] = worth.get(topic, 0) + seen.worth * _share(topic, again)
    for topic, added in worth.items():
        tally = learner.tallies.get(topic) or learner.tallies.setdefault(topic, TopicEvidence())
        if observed[0].right:
            tally.right += 1
        else:
            tally.wrong += 1
        tally.worth = round(min(worth_at(tally, now) + added, MOST_WORTH), PLACES)
        tally.at = max(tally.at, now)


def _trim(learner: Learner) -> None:
    if (extra := len(learner.tallies) - MOST_TOPICS) > 0:
        open_ended = [topic for topic in learner.tallies if kind_of(topic) in ("value", "family")]
        for topic in sorted(open_ended, key=lambda t: (learner.tallies[t].at, t))[:extra]:
            del learner.tallies[topic], learner.beliefs[topic]
            learner.fitted.pop(topic, None)
