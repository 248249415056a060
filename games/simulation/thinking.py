"""How a simulated child works an answer out, rightly or not, whichever game is asking."""

from collections.abc import Sequence

from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.times_tables import PAD, TIMES_TABLES, tables_of
from games.rules.verdicts import Misconception as M  # noqa: N817
from games.simulation.child import SimulatedChild, guess


def knows_all(child: SimulatedChild, factor: int, products: Sequence[int]) -> bool:
    return all(child.knows_fact(factor, product // factor) for product in products)


def complete(child: SimulatedChild, factor: int, product: int, allowed: range, dice: Dice) -> int:
    """What the child puts in the box of `factor × □ = product`."""
    answer = min(max(product // factor, 1), 12)
    turned, remainder = divmod(misread(product), factor)
    tempting = {
        M.ADDS_INSTEAD: product - factor,
        M.REVERSED_DIGITS: -1 if remainder or turned > 12 else turned,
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
            offered = {*(tables_of(misread(one)) & tables_of(other))}
            offered |= tables_of(one) & tables_of(misread(other))
    return [f for f in TIMES_TABLES if f in offered and (one % f or other % f)]


def misread(number: int) -> int:
    return int(str(number)[::-1]) if 10 < number < 100 and number % 10 else number


def seems_equivalent(misconception: M | None, one: Pair, other: Pair) -> bool:
    """Whether this way of thinking turns `one` into `other`, which is really not equivalent."""
    (top, bottom), (new_top, new_bottom) = one, other
    if top * new_bottom == new_top * bottom:
        return False
    multiples = new_top % top == 0 and new_bottom % bottom == 0
    match misconception:
        case M.ADDS_SAME_TO_BOTH:
            return new_top - top == new_bottom - bottom > 0
        case M.INVERTS:
            return top * new_top == bottom * new_bottom
        case M.SCALES_ONE_PART:
            return multiples and (new_top == top or new_bottom == bottom)
        case M.DIFFERENT_MULTIPLIERS:
            return multiples and new_top > top and new_bottom > bottom
    return False
