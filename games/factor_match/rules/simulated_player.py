"""A simulated child at the times tables: Factor Match, and the facts and factors in it."""

from collections.abc import Sequence
from typing import Literal

from analytics.learning.patterns import Misconception as M  # noqa: N817
from games.factor_match.rules import Move, View
from games.factor_match.rules.cards import CHANGE, REVERSE, SKIP, numbers
from games.factor_match.rules.judging import PAD, TIMES_TABLES, tables_of
from games.factor_match.rules.state import open_plays
from games.rules.dice import Dice
from games.simulation.child import VENTURES, SimulatedChild, guess

Play = tuple[int, int]

# With no match that they know, how often they try one that they are unsure of before drawing.
TRIES_ANYWAY = 50
# How often a number near a fact that they do not know is taken for its answer.
MISREMEMBERS = 25


def factor_match_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    if view.hint and view.hint.card:
        return _lay(view, view.hint.card, view.hint.factor, view.hint.partner)
    target = [view.target] if view.target else []
    plays = open_plays(view.hand, view.target, view.named)
    if child.shows(M.AVOIDS_TABLE, dice):
        plays = [play for play in plays if play[1] != child.avoided_table]
    play = _misconceived_play(child, view, dice)
    if play is None:
        known = [(card, f) for card, f in plays if knows_all(child, f, [card, *target])]
        if child.slips(dice):
            known = []
        if known and not dice.percent(VENTURES):
            play = dice.pick(known)
        elif plays and (known or view.hint or dice.percent(TRIES_ANYWAY)):
            play = dice.pick(plays)
            if play not in known and target and dice.percent(50):
                play = play[0], guess(play[1], TIMES_TABLES, dice)
        else:
            play = _misremembered_play(child, view, dice)
    if play:
        card, factor = play
        return _lay(view, card, factor, complete(child, factor, card, PAD, dice))
    if CHANGE in view.hand:
        return Move("change", factor=dice.pick(view.tables))
    return Move("draw")


def knows_all(child: SimulatedChild, factor: int, products: Sequence[int]) -> bool:
    return all(child.knows_fact(factor, product // factor) for product in products)


def complete(child: SimulatedChild, factor: int, product: int, allowed: range, dice: Dice) -> int:
    """What the child puts in the box of `factor × □ = product`."""
    answer = min(max(product // factor, 1), 12)
    misread, remainder = divmod(_misread(product), factor)
    tempting = {
        M.ADDS_INSTEAD: product - factor,
        M.REVERSED_DIGITS: -1 if remainder or misread > 12 else misread,
        M.NEIGHBOURING_FACT: dice.pick([n for n in (answer - 1, answer + 1) if n in PAD]),
    }
    for misconception, given in tempting.items():
        if given in allowed and child.shows(misconception, dice):
            return given
    sure = child.knows_fact(factor, answer) and not child.slips(dice)
    return answer if sure else guess(answer, PAD, dice)


def misconceived_factors(
    child: SimulatedChild, pair: Sequence[int], previous_target: int | None = None
) -> list[int]:
    """The false factors that the child's misconception would offer for a card and its target."""
    one, other = pair[0], pair[-1]
    offered: set[int] = set()
    match child.misconception:
        case M.CHECKS_ONE_CARD:
            offered = set(tables_of(one))
        case M.PREVIOUS_TARGET if previous_target:
            offered = set(tables_of(one) & tables_of(previous_target))
        case M.NEIGHBOURING_FACT:
            offered = {f + step for f in tables_of(one) & tables_of(other) for step in (-1, 1)}
        case M.LAST_DIGIT:
            offered = {one % 10, *tables_of(one)} & {other % 10, *tables_of(other)}
        case M.REVERSED_DIGITS:
            offered = {*(tables_of(_misread(one)) & tables_of(other))}
            offered |= tables_of(one) & tables_of(_misread(other))
    return [f for f in TIMES_TABLES if f in offered and (one % f or other % f)]


def _misread(number: int) -> int:
    return int(str(number)[::-1]) if 10 < number < 100 and number % 10 else number


def _misconceived_play(child: SimulatedChild, view: View, dice: Dice) -> Play | None:
    if not (view.target and child.misconception_now(dice)):
        return None
    previous = int(view.under) if view.under and view.under.isdigit() else None
    plays = [
        (card, factor)
        for card in numbers(view.hand)
        for factor in misconceived_factors(child, (card, view.target), previous)
    ]
    return dice.pick(plays) if plays else None


def _misremembered_play(child: SimulatedChild, view: View, dice: Dice) -> Play | None:
    factors = sorted(tables_of(view.target)) if view.target else [view.named or 1]
    plays = [
        (card, factor)
        for card in numbers(view.hand)
        for factor in factors
        if card % factor and not child.knows_fact(factor, round(card / factor))
    ]
    return dice.pick(plays) if plays and dice.percent(MISREMEMBERS) else None


def _lay(view: View, card: int, factor: int | None, partner: int | None) -> Move:
    action: Literal["skip", "reverse"] | None = None
    if SKIP in view.hand:
        action = "skip"
    elif REVERSE in view.hand:
        action = "reverse"
    return Move("play", card, factor, partner, action)
