"""Which claims count as evidence, about what, and how strongly."""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from analytics.learning import items, topics
from analytics.learning.beliefs import Item
from analytics.learning.details import fact_asked, fractions_compared, fractions_summed, in_table
from analytics.learning.topics import TIMES_TABLES, Topic
from games.factor_match.rules import table_factors
from games.rules.claims import Claim, Help, Kind

# The chance of being right without knowing. A child who picks their own cards mostly picks ones
# that they know, which comes to the same thing as guessing well.
CHOSEN_FACT = 0.6
CHOSEN_FRACTIONS = 0.65
GUESS = {
    Kind.COMPLETION: CHOSEN_FACT,
    Kind.MISSING_FACTOR: 0.1,
    Kind.COMMON_FACTOR: 0.3,
    Kind.MISSING_NUMERATOR: 0.1,
    Kind.EQUIVALENT_OR_NOT: 0.5,
}
# A call can be right by recognising a number, with no fact recalled.
CALLED_FACT_WEIGHT = 0.5
# These say less than one wrong fact would: carelessness explains them as well as not knowing.
WRONG_CALL_WEIGHT = 0.7
MISSED_MATCH_WEIGHT = 0.4
# A child who checks a total and agrees makes no claim, so challenges lean toward the wrong.
CHALLENGE_WEIGHT = 0.3
LARGEST_STEP_FAMILY = 12


class Observation(NamedTuple):
    item: Item
    right: bool
    weight: float = 1.0
    # True when it moves only the belief about its own table, and not the one about all tables.
    own_table_only: bool = False

    @property
    def topics(self) -> list[Topic]:
        """What it is evidence about, for a report."""
        return [topic for topic in self.item.topics if topic not in topics.LEANINGS]

    @property
    def worth(self) -> float:
        """Roughly how many set questions with no guessing would say as much."""
        return self.weight * (1 - self.item.guess) if self.right else self.weight


def counts(claim: Claim) -> bool:
    """Whether this is a first, unassisted try that says something about the child's maths."""
    return (
        claim.try_number == 1
        and claim.help == Help.NONE
        and not claim.verdict.slip
        and (claim.telling or not claim.verdict.ok)
    )


def evidence(claims: Sequence[Claim]) -> list[dict[Topic, bool]]:
    """For each of one move's claims, the topics that it is evidence about: True where right.

    It takes the whole move because a call leaves the fact played to its completion.
    """
    return [
        {topic: seen.right for seen in of_claim for topic in seen.topics}
        for of_claim in observations(claims)
    ]


def observations(claims: Sequence[Claim]) -> list[list[Observation]]:
    completed = any(claim.kind == Kind.COMPLETION for claim in claims)
    return [list(_observe(claim, completed)) if counts(claim) else [] for claim in claims]


def _observe(claim: Claim, completed: bool) -> Iterator[Observation]:
    right = claim.verdict.ok
    match claim.kind:
        case Kind.CALL | Kind.CHANGE_MATCH:
            yield from _call(claim, completed)
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            yield from _fact(*fact_asked(claim), right, GUESS[claim.kind])
        case Kind.COMMON_FACTOR:
            yield from _common_factor(claim)
        case Kind.MISSED_MATCH:
            yield from _against({factor for _, factor in claim.open_plays}, MISSED_MATCH_WEIGHT)
        case Kind.TOTAL | Kind.CHALLENGE:
            if len(fractions_summed(claim)) >= 2:
                weight = CHALLENGE_WEIGHT if claim.kind == Kind.CHALLENGE else 1.0
                yield Observation(items.total(), right, weight)
        case Kind.PICK_UP:
            pass
        case _:
            yield Observation(_fractions_item(claim), right)


def _fact(
    factor: int, product: int, right: bool, guess: float, weight: float = 1.0
) -> Iterator[Observation]:
    # 7 × 1 says nothing about the 7s.
    if factor in TIMES_TABLES and in_table(product, factor) and product > factor:
        yield Observation(items.fact(factor, product // factor, guess), right, weight)


def _against(tables: set[int], weight: float) -> Iterator[Observation]:
    for number in sorted(tables.intersection(TIMES_TABLES)):
        item = items.times_table(number, CHOSEN_FACT)
        yield Observation(item, False, weight / len(tables), own_table_only=True)


def _call(claim: Claim, completed: bool) -> Iterator[Observation]:
    factor, card = claim.detail["factor"], claim.detail["card"]
    if not claim.verdict.ok:
        yield from _against({factor}, WRONG_CALL_WEIGHT)
        return
    if not completed:
        yield from _fact(factor, card, True, CHOSEN_FACT, CALLED_FACT_WEIGHT)
    # 42 on 42 is one fact, not two.
    if claim.kind == Kind.CALL and claim.detail["target"] != card:
        yield from _fact(factor, claim.detail["target"], True, CHOSEN_FACT, CALLED_FACT_WEIGHT)


def _common_factor(claim: Claim) -> Iterator[Observation]:
    (one, other), given = claim.detail["numbers"], claim.detail["given"]
    if claim.verdict.ok:
        for number in sorted({one, other}):
            yield from _fact(given, number, True, GUESS[claim.kind])
    else:
        # The question was set, so what it shows is the factor not found. The one given instead
        # is most often a guess, and is not held against its own table.
        yield from _against(table_factors(one) & table_factors(other), WRONG_CALL_WEIGHT)


def _fractions_item(claim: Claim) -> Item:
    guess = GUESS.get(claim.kind, CHOSEN_FRACTIONS)
    compared = fractions_compared(claim)
    if not compared:
        # 1/10, 1/9, 1/8 begins with a step of 1/90, but says nothing about ninetieths.
        named = claim.family is not None and claim.family <= LARGEST_STEP_FAMILY
        return items.run(claim.family if named else None, guess)
    top, bottom = compared[0]
    multiplier = max(other for _, other in compared) * gcd(top, bottom) // bottom
    item = items.equivalence(top, bottom, multiplier, guess)
    if claim.kind == Kind.EQUIVALENT_OR_NOT:
        return items.judged(item, true=claim.detail["given"] == claim.verdict.ok, guess=guess)
    return item
