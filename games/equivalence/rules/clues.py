"""The play that a hint leads to, and that play with one card left out for the child to find."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.equivalence.rules.finder import Play
from games.equivalence.rules.judging import Pattern
from games.equivalence.rules.state import Row
from games.equivalence.rules.teaching import is_disguised, teaches
from games.rules.meanings import Pair

BLANK = "?"
Written = tuple[int | str, int | str]


@dataclass(frozen=True)
class Clue:
    # The one to be found comes last.
    fractions: tuple[Pair, ...]
    pattern: Pattern | None
    # It joins a run at the start.
    comes_first: bool = False

    @property
    def blank(self) -> Written:
        top, bottom = self.fractions[-1]
        return (top, BLANK) if self.pattern == Pattern.SAME_TOP else (BLANK, bottom)

    @property
    def written(self) -> tuple[Written, ...]:
        given = self.fractions[:-1]
        return (self.blank, *given) if self.comes_first else (*given, self.blank)


def play_to_hint_at(easiest_first: Sequence[Play], rows: Sequence[Row]) -> Play | None:
    """The first that teaches. A run in disguise cannot be seen even when shown, so it is last."""

    def rank(play: Play) -> tuple[bool, bool, bool]:
        return is_disguised(play, rows), play.is_copy(rows), not teaches(play, rows)

    return min(easiest_first, key=rank, default=None)


def clue_to(play: Play, rows: Sequence[Row]) -> Clue:
    if play.row is None:
        return Clue(play.fractions, play.pattern)
    laid = rows[play.row].fractions
    if play.pattern is None:
        return Clue((laid[0], *play.fractions), None)
    first, last, added = (Fraction(*pair) for pair in (laid[0], laid[-1], play.fractions[0]))
    comes_first = abs(added - first) < abs(added - last)
    neighbours = laid[:2] if comes_first else laid[-2:]
    return Clue((*neighbours, *play.fractions), play.pattern, comes_first)
