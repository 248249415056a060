"""Naming a misconception: only after several matches, on different items, and above chance."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import log

from analytics.learning.beliefs import PLACES
from analytics.learning.coincidences import Chance, chances
from analytics.learning.knowledge import Knowledge
from analytics.learning.links import Link, table_links
from analytics.learning.patterns import patterns_matched
from analytics.learning.record import Learner, Rate, Sighting, Trail
from analytics.learning.sightings import KEPT, STALE_AFTER, fresh
from analytics.learning.topics import Topic, kind_of
from games.rules.claims import Claim
from games.rules.meanings import (
    Equivalents,
    Match,
    MissingFactor,
    Product,
    Run,
)
from games.rules.verdicts import Misconception

# The child's answers must be this many times likelier with the misconception than without.
NAMED_AT = log(200)
# The score stops here, so that a long history cannot outweigh a recent change.
HIGHEST_SCORE = 2 * NAMED_AT
# What holding a misconception is taken to mean: it is behind this share of the child's wrong
# answers, or it shows on this share of its chances.
SHARE_OF_WRONG = 0.65
SHARE_OF_CHANCES = 0.3
# The same wrong answer again may be one misremembered fact, so it adds little.
REPEAT_WEIGHT = 0.3
# It has stopped once this many chances have passed without it.
STOPPED_AFTER_CHANCES = 15
# It is put behind a weak topic when it fits this share of the mistakes there.
MOST_MISTAKES = 0.75

# These also fit many of the mistakes that a sharper pattern or a weak times table causes. They
# are not named when that accounts for half of their claims.
BROAD = (
    Misconception.CHECKS_ONE_CARD,
    Misconception.NEIGHBOURING_FACT,
    Misconception.DIFFERENT_MULTIPLIERS,
)


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    misconception: Misconception
    # The table avoided, for that misconception alone.
    times_table: int | None
    matches: int
    # The latest claims that show it, newest first.
    claim_ids: tuple[int, ...]
    last_seen: datetime


def diagnose(learner: Learner, at: datetime) -> list[Diagnosis]:
    """The misconceptions that this child can fairly be said to hold, the best attested first."""
    ranked = sorted(learner.trails.items(), key=lambda entry: (-entry[1].score, entry[0]))
    named = [
        _diagnosis(key, trail, recent)
        for key, trail in ranked
        if trail.score >= NAMED_AT and (recent := fresh(trail.recent, at))
    ]
    sharp = [found for found in named if found.misconception not in BROAD]
    if len(sharp) == len(named):
        return named
    better: list[Diagnosis | Link] = [*sharp, *table_links(learner, at)]
    explained = {claim_id for cause in better for claim_id in cause.claim_ids}
    return [
        found
        for found in named
        if found in sharp or 2 * len(explained.intersection(found.claim_ids)) < len(found.claim_ids)
    ]


def behind(learner: Learner, topic: Topic, named: Sequence[Diagnosis]) -> Diagnosis | None:
    """The child's misconception, if it accounts for most of their mistakes in a table or family.

    The level stands, since the answers were wrong, but it is the misconception that needs teaching.
    """
    fitted = learner.fitted.get(topic, {})
    for found in named:
        # Missed matches all fit one pattern, whatever their table, and are cured by practising it.
        matches = 0 if found.times_table else fitted.get(found.misconception, 0)
        if matches and matches >= MOST_MISTAKES * learner.tallies[topic].wrong:
            return found
    return None


def count_against(learner: Learner, claim: Claim, topics: Collection[Topic]) -> None:
    for pattern in patterns_matched(claim):
        for topic in topics:
            if kind_of(topic) in ("table", "family"):
                fitted = learner.fitted.setdefault(topic, {})
                fitted[pattern] = fitted.get(pattern, 0) + 1


def follow(learner: Learner, claim: Claim, sighting: Sighting, knowledge: Knowledge) -> None:
    """Weigh one claim for and against every misconception that it could have shown."""
    matched = patterns_matched(claim)
    for chance in chances(claim, knowledge):
        key = chance.pattern + (f":{chance.times_table}" if chance.times_table else "")
        hit = chance.pattern in matched
        if chance.luck is None and key not in learner.trails:
            continue
        trail = learner.trails.pop(key, None)
        if trail is None or sighting.at - trail.recent[-1].at > STALE_AFTER:
            trail = Trail()
        weight = _weigh(learner, key, chance, hit)
        if hit:
            if any(seen.item == sighting.item for seen in trail.recent):
                weight *= REPEAT_WEIGHT
            trail.matches += 1
            trail.quiet = 0
            trail.recent = [*trail.recent, sighting][-KEPT:]
        else:
            trail.quiet += chance.size
        trail.score = round(min(trail.score + weight, HIGHEST_SCORE), PLACES)
        if trail.score > 0 and trail.quiet < STOPPED_AFTER_CHANCES:
            learner.trails[key] = trail


def item_of(claim: Claim) -> str:
    """What makes two claims the same question: a fact is one item however it is asked."""
    said = claim.meaning
    if isinstance(said, Product | MissingFactor):
        return "x".join(map(str, sorted(said.fact)))
    # In play the child chooses the cards, so they are the question.
    chosen = isinstance(said, Equivalents | Run) or (isinstance(said, Match) and not said.target)
    return (f"{claim.answer} {claim.question}" if chosen else claim.question)[:60]


def _weigh(learner: Learner, key: str, chance: Chance, hit: bool) -> float:
    """The log of how much likelier this answer is with the misconception than without."""
    if chance.luck is None:
        return 0.0
    luck, share = chance.luck, SHARE_OF_WRONG
    if chance.rivals:
        # A child who misses every table, or says yes to every pair, has no one misconception.
        own = f"{chance.rivals}/{key}"
        others = [
            rate
            for name, rate in sorted(learner.rates.items())
            if name != own and name.startswith(f"{chance.rivals}/")
        ]
        elsewhere = sum(rate.hits for rate in others) / (1 + sum(rate.chances for rate in others))
        luck, share = max(luck, elsewhere), SHARE_OF_CHANCES
        learner.rates.setdefault(own, Rate()).count(hit)
    if hit:
        return log(share / luck + 1 - share)
    return log(1 - share)


def _diagnosis(key: str, trail: Trail, recent: list[Sighting]) -> Diagnosis:
    name, _, table = key.partition(":")
    return Diagnosis(
        misconception=Misconception(name),
        times_table=int(table) if table else None,
        matches=trail.matches,
        claim_ids=tuple(seen.claim_id for seen in recent),
        last_seen=datetime.fromtimestamp(trail.recent[-1].at, UTC),
    )
