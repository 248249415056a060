"""Folding claims into a student's record."""

from collections.abc import Collection, Sequence
from datetime import datetime

from analytics.learning import avoidance, corrections, items, lapses, links, misconceptions, reviews
from analytics.learning.beliefs import PLACES
from analytics.learning.evidence import Observation, counts, observations
from analytics.learning.knowledge import Knowledge
from analytics.learning.levels import worth_at
from analytics.learning.record import Learner, Sighting, TopicEvidence
from analytics.learning.topics import Topic, kind_of
from games.rules.claims import Claim

# Raise this whenever the same log would give a different record, so that stored ones are rebuilt.
VERSION = 6
# Quick checks bring mistakes back, so one gap would otherwise count as many. A mistake made
# again counts in full against its own fact, and this much against anything else.
REPEAT_WEIGHT = 0.2
# The belief about fractions overall is for borrowing while evidence is thin. Left free, one weak
# family would drag the others down. It moves half as far after this many claims, down to a floor.
SETTLING = 40
SETTLED_WEIGHT = 0.2
# More than this is not banked, so that a year with no answers ends in "not enough yet".
MOST_WORTH = 14.0
# What is left of a wrong call's weight when every fact of its table has been asked.
LEAST_HINT = 0.1
# Roughly how many of a topic's latest claims make up its share of recent mistakes.
LATELY = 20
# A teacher's own deck can make any number of fractions. Past this, the longest unused are dropped.
MOST_TOPICS = 400


def learn(learner: Learner, claims: Sequence[Claim], ids: Sequence[int], at: datetime) -> None:
    """Add one move's claims to the record, in place. Give moves in the order of the log.

    The result depends only on the record and the arguments, so running totals equal a rebuild.
    """
    now = at.timestamp()
    knowledge = Knowledge(learner, now)
    for claim, claim_id, observed in zip(claims, ids, observations(claims), strict=True):
        if counts(claim):
            sighting = Sighting(claim_id, misconceptions.item_of(claim), now)
            _take_in(learner, knowledge, claim, sighting, observed)
        corrections.follow(learner, claim, now)
    _trim(learner)


def _take_in(
    learner: Learner,
    knowledge: Knowledge,
    claim: Claim,
    sighting: Sighting,
    observed: Sequence[Observation],
) -> None:
    now, right = sighting.at, claim.verdict.ok
    about = {topic for seen in observed for topic in seen.topics}
    # Before the update, so that a mistake is not its own excuse.
    misconceptions.follow(learner, claim, sighting, knowledge)
    avoidance.follow(learner, claim, sighting)
    _count(learner, about, right)
    if not right:
        misconceptions.count_against(learner, claim, about)
    elif echoed := corrections.in_mind(learner, now) & corrections.answers_in(claim.meaning):
        # A call is about two facts, and the other may be fresh.
        observed = [seen for seen in observed if seen.item.fact and seen.item.fact not in echoed]
        if not observed:
            return
    again = reviews.is_repeat(learner, claim)
    reviews.follow(learner, claim, now)
    if not again:
        links.follow(learner, claim, sighting)
    if not right and (share := links.about_fractions(claim, knowledge)) < 1:
        observed = [seen._replace(weight=seen.weight * share) for seen in observed]
    for seen in observed:
        _believe(learner, knowledge, seen, again, now)
    _bank(learner, observed, again, now)


def _count(learner: Learner, about: Collection[Topic], right: bool) -> None:
    """Count the claim once for each topic, so that a tally agrees with the claims listed."""
    for topic in about:
        tally = learner.tallies.get(topic) or learner.tallies.setdefault(topic, TopicEvidence())
        tally.right += right
        tally.wrong += not right


def _believe(
    learner: Learner, knowledge: Knowledge, seen: Observation, again: bool, now: float
) -> None:
    item = seen.item
    # A fact's own odds already keep one gap from counting as many.
    if again and not item.fact:
        seen = seen._replace(weight=seen.weight * REPEAT_WEIGHT)
    expected = knowledge.chance_right(item)
    for topic in item.knowing.topics:
        if kind_of(topic) in ("table", "family"):
            lapses.follow(learner.tallies[topic], seen, expected, now)
    weight = seen.weight * (_unasked_share(learner, item) if seen.own_table_only else 1)
    knowledge.update(item, seen.right, weight, _overall_share(learner, seen))


def _unasked_share(learner: Learner, item: items.Item) -> float:
    """A wrong call hints at gaps in a table. Its facts, once asked, speak for themselves."""
    facts = items.facts_in(item.knowing.topics[-1])
    return max(sum(fact not in learner.facts for fact in facts) / len(facts), LEAST_HINT)


def _overall_share(learner: Learner, seen: Observation) -> float:
    if seen.own_table_only:
        return 0.0
    # There are only so many facts, so their evidence has a limit of its own.
    if seen.item.fact:
        return 1.0
    overall = learner.tallies[seen.item.knowing.topics[0]]
    return max(SETTLING / (SETTLING + overall.right + overall.wrong), SETTLED_WEIGHT)


def _bank(learner: Learner, observed: Sequence[Observation], again: bool, now: float) -> None:
    worth: dict[Topic, float] = {}
    for seen in observed:
        for topic in seen.topics:
            worth[topic] = worth.get(topic, 0) + seen.worth
    for topic, added in worth.items():
        tally = learner.tallies[topic]
        share = REPEAT_WEIGHT if again and kind_of(topic) != "fact" else 1.0
        tally.worth = round(min(worth_at(tally, now) + share * added, MOST_WORTH), PLACES)
        tally.at = max(tally.at, now)
        step = max(1 / (tally.right + tally.wrong), share / LATELY)
        wrong = not observed[0].right
        tally.wrong_lately = round(tally.wrong_lately + step * (wrong - tally.wrong_lately), PLACES)


def _trim(learner: Learner) -> None:
    if (extra := len(learner.tallies) - MOST_TOPICS) > 0:
        open_ended = [topic for topic in learner.tallies if kind_of(topic) in ("value", "family")]
        for topic in sorted(open_ended, key=lambda t: (learner.tallies[t].at, t))[:extra]:
            del learner.tallies[topic]
            learner.beliefs.pop(topic, None)
            learner.fitted.pop(topic, None)
