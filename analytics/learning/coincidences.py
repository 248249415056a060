"""How likely a claim was to fit each pattern if the child holds no misconception.

Most patterns are weighed among a child's wrong answers: do more of them fit than would by luck?
Three kinds cannot be, because nearly every wrong answer fits (calling a factor of one card,
missing a match, accepting a pair that was built to tempt). Those are weighed among all answers,
against what the child's knowledge and their other answers would lead one to expect.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from analytics.learning import items
from analytics.learning.beliefs import Beliefs
from analytics.learning.details import (
    Pair,
    fact_asked,
    fractions_compared,
    fractions_summed,
    in_table,
)
from analytics.learning.patterns import IN_RUNS, IN_SUMS, Misconception, in_call, in_fact, in_pair
from analytics.learning.topics import TIMES_TABLES
from games.factor_match.rules import table_factors
from games.rules.claims import Claim, Kind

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


def chances(claim: Claim, beliefs: Beliefs) -> Iterator[Chance]:
    detail, right = claim.detail, claim.verdict.ok
    match claim.kind:
        case Kind.CALL | Kind.CHANGE_MATCH | Kind.MISSED_MATCH:
            yield from _in_turn(claim, beliefs)
        case Kind.COMMON_FACTOR:
            yield _one_card(detail["numbers"], detail["given"], beliefs)
            yield from _in_common_factor(tuple(detail["numbers"]), right)
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            yield from _in_fact(*fact_asked(claim), claim.kind == Kind.MISSING_FACTOR, right)
        case Kind.MISSING_NUMERATOR:
            yield from _in_numerator(tuple(detail["fraction"]), detail["bottom"], right)
        case Kind.EQUIVALENT_OR_NOT:
            yield from _tempted(claim, beliefs)
        case Kind.TOTAL | Kind.CHALLENGE:
            if len(fractions_summed(claim)) >= 2:
                yield from (Chance(name, None if right else LEAST_LUCK[name]) for name in IN_SUMS)
        case Kind.STRING | Kind.RUN | Kind.ADDITION:
            yield from _in_play(bool(fractions_compared(claim)), right)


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


def _tempted(claim: Claim, beliefs: Beliefs) -> Iterator[Chance]:
    one, other = fractions_compared(claim)
    for name in sorted(in_pair(one, other)):
        unsure = 1 - beliefs.chance_right(items.equivalence(*one, guess=0.5))
        yield Chance(name, max(CARELESS, unsure), "tempted")


def _one_card(numbers: Sequence[int], called: int, beliefs: Beliefs) -> Chance:
    """A child who does not know the facts behind a match also names a factor of just one card."""
    shared = table_factors(numbers[0]) & table_factors(numbers[1])
    knows = max((_knows(table, numbers, beliefs) for table in shared), default=1.0)
    if called not in shared and called in TIMES_TABLES:
        knows = min(knows, beliefs.chance_right(items.times_table(called)))
    return Chance(M.CHECKS_ONE_CARD, max(CARELESS, 1 - knows), rivals="one_card")


def _in_turn(claim: Claim, beliefs: Beliefs) -> Iterator[Chance]:
    detail = claim.detail
    target = [detail["target"]] if detail.get("target") else []
    open_tables = {factor for _, factor in claim.open_plays}
    if len(open_tables) == 1 and (claim.verdict.ok or claim.kind == Kind.MISSED_MATCH):
        (table,) = open_tables
        seen = max(_knows(table, [card, *target], beliefs) for card, _ in claim.open_plays)
        yield Chance(M.AVOIDS_TABLE, max(CARELESS, 1 - seen), "missed", times_table=table)
    if claim.kind == Kind.MISSED_MATCH:
        return
    if target:
        yield _one_card([detail["card"], *target], detail["factor"], beliefs)
    if claim.verdict.ok:
        yield from (Chance(name, None, size=CHOSEN_CHANCE) for name in IN_CALLS)
        return
    cards = {detail["card"], *(int(card) for card in claim.hand if card.isdigit())}
    factors = TIMES_TABLES if target else [detail["factor"]]
    calls = [(factor, [card, *target]) for card in cards for factor in factors]
    yield from _among(_wrong_calls(calls, detail.get("previous_target")), right=False)


def _knows(table: int, numbers: Sequence[int], beliefs: Beliefs) -> float:
    chance = 1.0
    for partner in sorted({int(number) // table for number in numbers} & set(TIMES_TABLES)):
        chance *= beliefs.chance_right(items.fact(table, partner))
    return chance
