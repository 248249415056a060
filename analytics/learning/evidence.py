"""Which claims count as evidence, about what, and how strongly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from analytics.learning import ease, topics
from analytics.learning.beliefs import Item
from analytics.learning.topics import TIMES_TABLES, Topic
from games.rules.claims import Claim, Help, Kind

# The chance of being right without knowing. A child who picks their own cards mostly picks ones
# that they know, which comes to the same thing as guessing well.
CHOSEN = 0.6
GUESS = {
    Kind.COMPLETION: CHOSEN,
    Kind.MISSING_FACTOR: 0.1,
    Kind.COMMON_FACTOR: 0.3,
    Kind.MISSING_NUMERATOR: 0.1,
    Kind.EQUIVALENT_OR_NOT: 0.5,
    Kind.TOTAL: 0.0,
    Kind.CHALLENGE: 0.0,
}
# These say less than one wrong fact would: carelessness explains them as well as not knowing.
WRONG_CALL_WEIGHT = 0.5
MISSED_MATCH_WEIGHT = 0.25


@dataclass(frozen=True)
class Observation:
    item: Item
    right: bool
    weight: float = 1.0

    @property
    def worth(self) -> float:
        """Roughly how many set questions with no guessing would say as much."""
        return self.weight * (1 - self.item.guess)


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
        {topic: seen.right for seen in of_claim for topic in seen.item.topics}
        for of_claim in observations(claims)
    ]


def observations(claims: Sequence[Claim]) -> list[list[Observation]]:
    completed = any(claim.kind == Kind.COMPLETION for claim in claims)
    return [list(_observe(claim, completed)) if counts(claim) else [] for claim in claims]


def fact_item(one: int, other: int, guess: float = 0.0) -> Item:
    return Item(topics=topics.behind_fact(one, other), ease=ease.of_fact(one, other), guess=guess)


def table_item(number: int, guess: float = 0.0) -> Item:
    about = (topics.TABLES_OVERALL, topics.times_table(number))
    return Item(topics=about, ease=ease.of_table(number), guess=guess)


def value_item(value: Fraction, multiplier: int, guess: float = 0.0) -> Item:
    easiness = ease.of_equivalence(value.denominator, multiplier)
    return Item(topics=topics.behind_value(value), ease=easiness, guess=guess)


def in_table(number: int, factor: int) -> bool:
    return number % factor == 0 and number // factor <= 12


def _observe(claim: Claim, completed: bool) -> Iterator[Observation]:
    detail, right = claim.detail, claim.verdict.ok
    guess = GUESS.get(claim.kind, CHOSEN)
    match claim.kind:
        case Kind.CALL | Kind.CHANGE_MATCH:
            yield from _call(claim, completed)
        case Kind.COMPLETION:
            yield from _fact(detail["factor"], detail["card"], right, guess)
        case Kind.MISSING_FACTOR:
            yield from _fact(detail["factor"], detail["product"], right, guess)
        case Kind.COMMON_FACTOR:
            yield from _common_factor(claim)
        case Kind.MISSED_MATCH:
            yield from _against({factor for _, factor in claim.open_plays}, MISSED_MATCH_WEIGHT)
        case Kind.TOTAL | Kind.CHALLENGE:
            if len(fractions_summed(claim)) >= 2:
                about = (topics.FRACTIONS_OVERALL, topics.ADDING)
                yield Observation(Item(topics=about, ease=ease.SUM, guess=guess), right)
        case Kind.PICK_UP:
            pass
        case _:
            yield Observation(_fractions_item(claim, guess), right)


def _fact(factor: int, product: int, right: bool, guess: float) -> Iterator[Observation]:
    # 7 × 1 says nothing about the 7s.
    if factor in TIMES_TABLES and in_table(product, factor) and product > factor:
        yield Observation(fact_item(factor, product // factor, guess), right)


def _against(tables: set[int], weight: float) -> Iterator[Observation]:
    for number in sorted(tables.intersection(TIMES_TABLES)):
        yield Observation(table_item(number, CHOSEN), False, weight / len(tables))


def _call(claim: Claim, completed: bool) -> Iterator[Observation]:
    factor, card = claim.detail["factor"], claim.detail["card"]
    if not claim.verdict.ok:
        yield from _against({factor}, WRONG_CALL_WEIGHT)
        return
    if not completed:
        yield from _fact(factor, card, True, CHOSEN)
    # 42 on 42 is one fact, not two.
    if claim.kind == Kind.CALL and claim.detail["target"] != card:
        yield from _fact(factor, claim.detail["target"], True, CHOSEN)


def _common_factor(claim: Claim) -> Iterator[Observation]:
    numbers, given = claim.detail["numbers"], claim.detail["given"]
    if claim.verdict.ok:
        for number in sorted(set(numbers)):
            yield from _fact(given, number, True, GUESS[claim.kind])
        return
    # The question was set, so what it shows is the factor not found. The one given instead is
    # most often a guess, and is not held against its own table.
    shared = {table for table in TIMES_TABLES if all(in_table(n, table) for n in numbers)}
    yield from _against(shared, WRONG_CALL_WEIGHT)


def fractions_summed(claim: Claim) -> list[tuple[int, int]]:
    """The parts of a total that are written as fractions."""
    return [(part[0], part[1]) for part in claim.detail["parts"] if not isinstance(part, int)]


def fractions_compared(claim: Claim) -> list[tuple[int, int]]:
    """The fractions whose equivalence a claim is about, the one that sets its family first."""
    detail = claim.detail
    match claim.kind:
        case Kind.MISSING_NUMERATOR:
            laid = [detail["fraction"], (detail["given"], detail["bottom"])]
        case Kind.STRING | Kind.EQUIVALENT_OR_NOT:
            laid = detail["fractions"]
        case Kind.ADDITION if detail["pattern"] is None:
            laid = [detail["existing"][0], *detail["fractions"]]
        case _:
            laid = []
    return [(top, bottom) for top, bottom in laid]


def _fractions_item(claim: Claim, guess: float) -> Item:
    if compared := fractions_compared(claim):
        value = Fraction(*compared[0])
        multiplier = max(bottom for _, bottom in compared) // value.denominator
        return value_item(value, multiplier, guess)
    about = topics.PATTERNS if claim.family is None else topics.family(claim.family)
    return Item(topics=(topics.FRACTIONS_OVERALL, about), ease=ease.RUN, guess=guess)
