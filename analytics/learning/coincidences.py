"""How likely a claim was to fit each pattern if the child holds no misconception.

Most patterns are weighed among a child's wrong answers: do more of them fit than would by luck?
Three kinds cannot be, because nearly every wrong answer fits (calling a factor of one card,
missing a match, accepting a pair that was built to tempt). Those are weighed among all answers,
against what the child's knowledge and their other answers would lead one to expect.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, assert_never

from analytics.learning import items
from analytics.learning.knowledge import Knowledge
from analytics.learning.patterns import (
    IN_RUNS,
    IN_SUMS,
    in_call,
    in_fact,
    in_pair,
    in_product,
    reversed_digits,
)
from games.rules.claims import Claim
from games.rules.meanings import (
    CommonFactor,
    Equivalents,
    JudgedPair,
    Match,
    MissedMatch,
    MissingFactor,
    MissingNumerator,
    NoFractionsLaid,
    Pair,
    Product,
    Run,
    Total,
)
from games.rules.times_tables import TIMES_TABLES, in_table, tables_of
from games.rules.verdicts import Misconception

M = Misconception

IN_CALLS = (M.PREVIOUS_TARGET, M.NEIGHBOURING_FACT, M.LAST_DIGIT, M.REVERSED_DIGITS)
IN_PAIRS = (M.ADDS_SAME_TO_BOTH, M.INVERTS, M.SCALES_ONE_PART, M.DIFFERENT_MULTIPLIERS)

# Wrong answers are not spread evenly: they fall near the right one. So luck is never put lower
# than this, however few of the possible answers fit.
LEAST_LUCK = {
    M.NEIGHBOURING_FACT: 0.5,
    M.DIFFERENT_MULTIPLIERS: 0.65,
    M.REPEATS_VALUE: 0.15,
    M.SKIPS_STEP: 0.1,
    M.ADDS_TOPS_AND_BOTTOMS: 0.05,
    M.ADDS_TOPS_OVER_PRODUCT: 0.05,
}
USUAL_LEAST_LUCK = 0.1
# A wrong string is built from a few small cards, so it fits a pattern more readily.
STRING_LUCK = 0.25
# Anyone is careless this often.
CARELESS = 0.08
# A right play that the child chose may not have been a chance to show the pattern at all.
CHOSEN_CHANCE = 0.25


class Chance(NamedTuple):
    """One claim's chance to show one pattern."""

    pattern: Misconception
    # How likely a match was by luck; None for a right answer to a pattern weighed among wrong ones.
    luck: float | None
    # Set when it is weighed among all answers: names the patterns that it is compared with.
    rivals: str | None = None
    times_table: int | None = None
    size: float = 1.0


def chances(claim: Claim, knowledge: Knowledge) -> Iterable[Chance]:
    right = claim.verdict.ok
    match said := claim.meaning:
        case Product():
            return _in_product(said.one, said.other, right)
        case MissingFactor():
            return _in_fact(said.factor, said.product, not said.chosen, right)
        case CommonFactor():
            one_card = _one_card(said.numbers, said.given, knowledge)
            return [one_card, *_in_common_factor(said.numbers, right)]
        case Match() | MissedMatch():
            return _in_turn(said, right, knowledge)
        case MissingNumerator():
            return _in_numerator(said.fraction, said.bottom, right)
        case JudgedPair():
            return _tempted(*said.fractions, knowledge)
        case Equivalents() | Run():
            return _in_play(isinstance(said, Equivalents), right)
        case Total() if len(said.fractions) >= 2:
            return [Chance(name, None if right else LEAST_LUCK[name]) for name in IN_SUMS]
        case Total() | NoFractionsLaid():
            return []
        case _:
            assert_never(said)


@lru_cache(maxsize=512)
def _in_product(one: int, other: int, right: bool) -> list[Chance]:
    product = one * other
    # A child who does not know it gives a product of nearby numbers.
    near = {(one + a) * (other + b) for a in range(-2, 3) for b in range(-2, 3)}
    answers = {*near, one + other, reversed_digits(product) or product} - {product}
    return _among([in_product(one, other, given) for given in answers if given > 0], right)


@lru_cache(maxsize=2048)
def _in_common_factor(numbers: Pair, right: bool) -> list[Chance]:
    return _among(_wrong_calls([(factor, numbers) for factor in TIMES_TABLES], None), right)


@lru_cache(maxsize=1024)
def _in_fact(factor: int, product: int, typed: bool, right: bool) -> list[Chance]:
    # On the pad of 1 to 12 a child who adds cannot always say so.
    answers = {*range(1, 13), *([product - factor] if typed else [])} - {product // factor}
    return _among([in_fact(factor, product, given) for given in answers], right)


@lru_cache(maxsize=2048)
def _in_numerator(fraction: Pair, new_bottom: int, right: bool) -> list[Chance]:
    top, bottom = fraction
    answer = top * new_bottom // bottom
    tempting = {top + new_bottom - bottom, new_bottom * bottom // top}
    answers = {*range(1, 2 * answer + 1), *tempting} - {answer}
    return _among([in_pair(fraction, (given, new_bottom)) for given in answers], right)


@cache
def _in_play(string: bool, right: bool) -> list[Chance]:
    lucks = {name: LEAST_LUCK.get(name, STRING_LUCK) for name in (IN_PAIRS if string else IN_RUNS)}
    return [Chance(name, None if right else lucks[name], size=CHOSEN_CHANCE) for name in lucks]


def _among(wrong_answers: Sequence[set[Misconception]], right: bool) -> list[Chance]:
    """Chances from the patterns that each possible wrong answer would have fitted."""
    fitting = Counter(name for fits in wrong_answers for name in fits)
    found = []
    for name in sorted(fitting.keys() - {M.CHECKS_ONE_CARD}):
        luck = max(fitting[name] / len(wrong_answers), LEAST_LUCK.get(name, USUAL_LEAST_LUCK))
        found.append(Chance(name, None if right else luck))
    return found


def _wrong_calls(
    calls: Sequence[tuple[int, Sequence[int]]], previous_target: int | None
) -> list[set[Misconception]]:
    """The patterns in each believable wrong call: one that is not false of two cards at once."""
    return [
        in_call(factor, numbers, previous_target)
        for factor, numbers in calls
        if sum(number % factor != 0 for number in numbers) == 1
        and all(number % factor or in_table(number, factor) for number in numbers)
    ]


def _tempted(one: Pair, other: Pair, knowledge: Knowledge) -> Iterator[Chance]:
    for name in sorted(in_pair(one, other)):
        unsure = 1 - knowledge.chance_right(items.equivalence(*one, guess=0.5))
        yield Chance(name, max(CARELESS, unsure), "tempted")


def _one_card(numbers: Sequence[int], called: int, knowledge: Knowledge) -> Chance:
    """A child who does not know the facts behind a match also names a factor of just one card."""
    shared = tables_of(numbers[0]) & tables_of(numbers[1])
    knows = max((_knows(table, numbers, knowledge) for table in shared), default=1.0)
    if called not in shared and called in TIMES_TABLES:
        knows = min(knows, knowledge.chance_right(items.times_table(called)))
    return Chance(M.CHECKS_ONE_CARD, max(CARELESS, 1 - knows), rivals="one_card")


def _in_turn(said: Match | MissedMatch, right: bool, knowledge: Knowledge) -> Iterator[Chance]:
    target = [said.target] if said.target else []
    open_tables = {factor for _, factor in said.open_plays}
    if len(open_tables) == 1 and (right or isinstance(said, MissedMatch)):
        (table,) = open_tables
        seen = max(_knows(table, [card, *target], knowledge) for card, _ in said.open_plays)
        yield Chance(M.AVOIDS_TABLE, max(CARELESS, 1 - seen), "missed", times_table=table)
    if isinstance(said, MissedMatch):
        return
    if target:
        yield _one_card(said.numbers, said.factor, knowledge)
    if right:
        yield from (Chance(name, None, size=CHOSEN_CHANCE) for name in IN_CALLS)
        return
    factors = TIMES_TABLES if target else [said.factor]
    calls = [(factor, [card, *target]) for card in {said.card, *said.held} for factor in factors]
    yield from _among(_wrong_calls(calls, said.previous_target), right=False)


def _knows(table: int, numbers: Sequence[int], knowledge: Knowledge) -> float:
    chance = 1.0
    for partner in sorted({int(number) // table for number in numbers} & set(TIMES_TABLES)):
        chance *= knowledge.chance_right(items.fact(table, partner))
    return chance
