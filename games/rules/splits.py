"""Building a times-table fact from two that a child knows: 7 × 8 as five eights and two eights."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.rules.meanings import Pair
from games.rules.times_tables import PAD

# The chance that a fact is known, for any two numbers from 2 to 12.
Chance = Callable[[int, int], float]

# Among facts that are about equally well known, these choose the strategy that schools teach.
# Each is on the scale of a chance, so a fact that is in real doubt outweighs them all.
USUAL_STARTS = (1, 2, 5, 10)
FOR_AN_UNUSUAL_START = 0.12
FOR_TAKING_AWAY = 0.1
FOR_TURNING_ROUND = 0.11


class Split(NamedTuple):
    """`first` groups of `size`, and `second` more of them: or fewer, when it is negative."""

    size: int
    first: int
    second: int

    @property
    def groups(self) -> int:
        return self.first + self.second

    @property
    def product(self) -> int:
        return self.groups * self.size

    @property
    def takes_away(self) -> bool:
        return self.second < 0

    @property
    def parts(self) -> list[Pair]:
        """How many groups each part has, and what they make."""
        return [(abs(part), abs(part) * self.size) for part in (self.first, self.second) if part]


def nothing_known(one: int, other: int) -> float:
    """For a picture that is meant for no child in particular."""
    return 0.9


def best_split(groups: int, size: int, chance: Chance, *, may_turn: bool = True) -> Split:
    """The way to `groups` × `size` that leans least on facts in doubt.

    `may_turn` allows 8 sevens in place of 7 eights.
    """
    if 1 in (groups, size):
        return Split(size, groups, 0)

    def difficulty(split: Split) -> float:
        # Doubling needs only one fact.
        parts = {part for part, _ in split.parts}
        return (
            sum(1 - chance(part, split.size) for part in parts - {1})
            + FOR_AN_UNUSUAL_START * len(parts.difference(USUAL_STARTS))
            + FOR_TAKING_AWAY * split.takes_away
            + FOR_TURNING_ROUND * (split.size != size)
        )

    return min((*_ways(groups, size), *(_ways(size, groups) if may_turn else ())), key=difficulty)


def facts_on_the_way(one: int, other: int) -> set[Pair]:
    """Every fact that the picture of this one could show, whichever way it is split."""
    return {
        (groups, split.size)
        for split in (*_ways(one, other), *_ways(other, one))
        for groups in range(1, max(split.first, split.groups) + 1)
    }


def _ways(groups: int, size: int) -> Iterator[Split]:
    # A double comes first, and so wins a tie.
    for second in range(groups // 2, 0, -1):
        yield Split(size, groups - second, second)
    if groups + 1 in PAD:
        yield Split(size, groups + 1, -1)
    if groups + 2 == 10:
        yield Split(size, 10, -2)
