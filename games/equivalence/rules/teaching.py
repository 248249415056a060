"""Which plays a child can learn from by watching. The easier bots lay no others."""

from collections.abc import Sequence

from games.equivalence.rules.finder import Play
from games.equivalence.rules.judging import Pattern, steps, values_of
from games.equivalence.rules.state import Row

LARGEST_BOTTOM_OF_A_STEP = 12
LARGEST_MULTIPLIER = 3


def teaches(play: Play, rows: Sequence[Row], wholes: int = 1) -> bool:
    """It needs some maths, and what it begins is within so many wholes, in steps that show."""
    if play.is_copy(rows) or any(bottom == 1 < top for top, bottom in play.fractions):
        return False
    if play.kind == "addition":
        return not is_disguised(play, rows)
    values = values_of(play.fractions)
    if max(values) > wholes or is_disguised(play, rows):
        return False
    if play.pattern == Pattern.EQUAL_STEPS:
        return steps(values, play.pattern)[0].denominator <= LARGEST_BOTTOM_OF_A_STEP
    if play.pattern == Pattern.MULTIPLES:
        return steps(values, play.pattern)[0] <= LARGEST_MULTIPLIER
    return True


def is_disguised(play: Play, rows: Sequence[Row]) -> bool:
    """1/1, 4/10, 3/12 is a run with the same top, but no child could see that it is."""
    joined = () if play.row is None else rows[play.row].fractions
    tops = {top for top, _ in (*joined, *play.fractions)}
    return play.pattern == Pattern.SAME_TOP and len(tops) > 1
