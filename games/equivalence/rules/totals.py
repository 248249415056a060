"""Adding up the cards left in a hand."""

import re
from collections.abc import Iterable
from fractions import Fraction

from games.equivalence.rules.judging import values_of
from games.rules.meanings import Pair
from games.rules.protocol import IllegalMove
from games.rules.verdicts import Mistake, Verdict

# A fraction, or a card left as a whole number.
Part = Pair | int

LONGEST_TOTAL = 40
# Room for the sum of any hand, while every number stays exact in JSON.
_WRITTEN = re.compile(
    r"(?P<alone>[0-9]{1,5})"
    r"|(?:(?P<whole>[0-9]{1,5})\s+)?(?P<top>[0-9]{1,14})\s*[/\N{FRACTION SLASH}]\s*"
    r"(?P<bottom>[0-9]{1,10})"
)


def total_of(parts: Iterable[Part]) -> Fraction:
    pairs = ((part, 1) if isinstance(part, int) else part for part in parts)
    return sum(values_of(pairs), Fraction(0))


def judge_total(parts: Iterable[Part], stated: Fraction | int) -> Verdict:
    return Verdict(None if total_of(parts) == stated else Mistake.WRONG_TOTAL)


def best_arrangement(cards: Iterable[int]) -> tuple[Part, ...]:
    """The smallest half of the cards over the largest half, both in ascending order.

    A card left over is in effect a top over 1, so it has to be the smallest.
    """
    ordered = sorted(cards)
    odd = len(ordered) % 2
    middle = (len(ordered) + odd) // 2
    return (*zip(ordered[odd:middle], ordered[middle:], strict=True), *ordered[:odd])


def best_total(cards: Iterable[int]) -> Fraction:
    return total_of(best_arrangement(cards))


def read_total(text: str) -> Pair:
    """`1 11/24` as (35, 24), `70/48` as (70, 48) and `4` as (4, 1). Raises IllegalMove."""
    text = text.strip()
    if not text:
        raise IllegalMove("total_missing")
    if len(text) > LONGEST_TOTAL:
        raise IllegalMove("total_too_long")
    written = _WRITTEN.fullmatch(text)
    if not written:
        raise IllegalMove("total_too_long" if re.search("[0-9]{6}", text) else "total_unreadable")
    if written["alone"]:
        return int(written["alone"]), 1
    bottom = int(written["bottom"])
    if not bottom:
        raise IllegalMove("total_over_zero")
    return int(written["whole"] or 0) * bottom + int(written["top"]), bottom


def write_total(total: Fraction) -> str:
    """35/24 as `1 11/24`."""
    whole, rest = divmod(total, 1)
    return f"{whole} {rest}" if whole and rest else str(total)
