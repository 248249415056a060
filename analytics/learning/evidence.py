"""Which claims count as evidence, about what, and how strongly."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from typing import NamedTuple, assert_never

from analytics.learning import items, topics
from analytics.learning.comparing import fractions_compared
from analytics.learning.items import Item
from analytics.learning.topics import Topic
from games.rules.claims import Claim, Help
from games.rules.meanings import (
    CommonFactor,
    Equivalents,
    JudgedPair,
    Match,
    MissedMatch,
    MissingFactor,
    MissingNumerator,
    NoFractionsLaid,
    Product,
    Run,
    Total,
)
from games.rules.times_tables import TIMES_TABLES, in_table, tables_of

# The chance of being right without knowing. A child who picks their own cards mostly picks ones
# that they know, which comes to the same thing as guessing well.
CHOSEN_FACT = 0.6
CHOSEN_FRACTIONS = 0.65
TYPED = 0.1
COMMON_FACTOR = 0.3
YES_OR_NO = 0.5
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
        and (claim.telling if claim.verdict.ok else claim.verdict.wrong_maths)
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
    completed = any(isinstance(claim.meaning, MissingFactor) for claim in claims)
    return [list(_observe(claim, completed)) if counts(claim) else [] for claim in claims]


def _observe(claim: Claim, completed: bool) -> Iterable[Observation]:
    right = claim.verdict.ok
    match said := claim.meaning:
        case Product(one, other):
            return _fact(one, one * other, right, TYPED)
        case MissingFactor(factor, product, chosen=chosen):
            return _fact(factor, product, right, CHOSEN_FACT if chosen else TYPED)
        case CommonFactor():
            return _common_factor(said, right)
        case Match():
            return _match(said, right, completed)
        case MissedMatch():
            return _against({factor for _, factor in said.open_plays}, MISSED_MATCH_WEIGHT)
        case Equivalents() | MissingNumerator() | JudgedPair():
            return [Observation(_equivalence(said, right), right)]
        case Run():
            # 1/10, 1/9, 1/8 begins with a step of 1/90, but says nothing about ninetieths.
            named = claim.family is not None and claim.family <= LARGEST_STEP_FAMILY
            return [
                Observation(items.run(claim.family if named else None, CHOSEN_FRACTIONS), right)
            ]
        case Total():
            weight = CHALLENGE_WEIGHT if said.disputed else 1.0
            return [Observation(items.total(), right, weight)] if len(said.fractions) >= 2 else []
        case NoFractionsLaid():
            return []
        case _:
            assert_never(said)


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


def _match(said: Match, right: bool, completed: bool) -> Iterator[Observation]:
    if not right:
        yield from _against({said.factor}, WRONG_CALL_WEIGHT)
        return
    if not completed:
        yield from _fact(said.factor, said.card, True, CHOSEN_FACT, CALLED_FACT_WEIGHT)
    # 42 on 42 is one fact, not two.
    if said.target is not None and said.target != said.card:
        yield from _fact(said.factor, said.target, True, CHOSEN_FACT, CALLED_FACT_WEIGHT)


def _common_factor(said: CommonFactor, right: bool) -> Iterator[Observation]:
    one, other = said.numbers
    if right:
        for number in sorted({one, other}):
            yield from _fact(said.given, number, True, COMMON_FACTOR)
    else:
        # The question was set, so what it shows is the factor not found. The one given instead
        # is most often a guess, and is not held against its own table.
        yield from _against(set(tables_of(one) & tables_of(other)), WRONG_CALL_WEIGHT)


def _equivalence(said: Equivalents | MissingNumerator | JudgedPair, right: bool) -> Item:
    compared = fractions_compared(said)
    top, bottom = compared[0]
    multiplier = max(other for _, other in compared) * gcd(top, bottom) // bottom
    if isinstance(said, JudgedPair):
        item = items.equivalence(top, bottom, multiplier, YES_OR_NO)
        return items.judged(item, true=said.said_equal == right)
    guess = CHOSEN_FRACTIONS if isinstance(said, Equivalents) else TYPED
    return items.equivalence(top, bottom, multiplier, guess)
