"""Finding the plays in a hand.

A play here is as short as it can be (a string of two, a run of three, one added fraction), since
any longer one is such a play followed by additions. Each set of values is listed once, with one
choice of cards that makes it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, combinations, islice, product, tee
from math import gcd, lcm
from typing import Literal, NamedTuple

from games.equivalence.rules.judging import ALL_PATTERNS, Pattern, family_of
from games.equivalence.rules.state import Move, Row
from games.rules.meanings import Pair

# A big hand holds thousands of runs. Live play looks only at this many of each pattern.
RUNS_CONSIDERED = 12
_LONGEST_PLAY = 6


class Play(NamedTuple):
    kind: Literal["string", "run", "addition"]
    fractions: tuple[Pair, ...]
    # A run's own pattern, or that of the run which an addition joins.
    pattern: Pattern | None = None
    row: int | None = None

    @property
    def move(self) -> Move:
        if self.kind == "addition":
            return Move("add", self.fractions, row=self.row)
        return Move(self.kind, self.fractions, self.pattern)

    def family(self, rows: Sequence[Row]) -> int | None:
        fractions = self.fractions if self.row is None else rows[self.row].fractions
        return family_of(fractions[:2], self.pattern)

    def is_copy(self, rows: Sequence[Row]) -> bool:
        """Whether it only repeats fractions, as 2/3 = 2/3 does, and so needs no maths."""
        if self.row is None:
            return len(set(self.fractions)) == 1
        return set(self.fractions) <= set(rows[self.row].fractions)


class _Hand:
    """The fractions that a hand can make, in whole-number arithmetic for speed.

    A value is kept multiplied by `one`, which every card divides. A choice of cards is kept as a
    count for each number, four bits each, so one subtraction tests whether the hand holds them
    all: a number that runs short borrows its field's top bit.
    """

    def __init__(self, cards: Iterable[int]) -> None:
        counts = Counter(cards)
        numbers = sorted(counts)
        field = {number: 1 << 4 * place for place, number in enumerate(numbers)}
        self.one = lcm(*numbers)
        self._top_bits = 8 * sum(field.values())
        self._held = self._top_bits + sum(
            min(counts[number], _LONGEST_PLAY) * field[number] for number in numbers
        )
        self.ways: dict[int, list[tuple[Pair, int]]] = {}
        for bottom, top in product(numbers, repeat=2):
            if top != bottom or counts[top] > 1:
                way = (top, bottom), field[top] + field[bottom]
                self.ways.setdefault(top * self.one // bottom, []).append(way)
        self.simplest_first = sorted(self.ways, key=self._size_in_lowest_terms)

    def _size_in_lowest_terms(self, value: int) -> tuple[int, int]:
        return (value + self.one) // gcd(value, self.one), value

    def _holds(self, cards: int) -> bool:
        return (self._held - cards) & self._top_bits == self._top_bits

    def strings(self) -> Iterator[Play]:
        for value in self.simplest_first:
            if value == self.one:
                continue
            ways = self.ways[value]
            copies = zip(ways, ways, strict=True)
            for (first, some), (second, more) in chain(combinations(ways, 2), copies):
                if self._holds(some + more):
                    yield Play("string", (first, second))
                    break

    def runs(self, patterns: Sequence[Pattern]) -> list[Iterator[Play]]:
        """The runs of each pattern, found only as they are asked for."""
        # Turned over, a run in equal steps is a run with the same top, so one search finds both.
        upright, turned = tee(self._laid_as(self._equal_steps()))
        found = {
            Pattern.EQUAL_STEPS: upright,
            Pattern.SAME_TOP: ((a[::-1], b[::-1], c[::-1]) for a, b, c in turned),
            Pattern.MULTIPLES: self._laid_as(self._multiples()),
        }
        return [map(partial(Play, "run", pattern=each), found[each]) for each in patterns]

    def _laid_as(self, triples: Iterable[tuple[int, int, int]]) -> Iterator[tuple[Pair, ...]]:
        """One choice of cards for each three values that the hand can make together."""
        ways, holds = self.ways, self._holds
        for low, middle, high in triples:
            for (a, some), (b, more), (c, rest) in product(ways[low], ways[middle], ways[high]):
                if holds(some + more + rest):
                    yield a, b, c
                    break

    def _equal_steps(self) -> Iterator[tuple[int, int, int]]:
        doubles = {2 * value for value in self.ways}
        for place, end in enumerate(self.simplest_first):
            for other in [other for other in self.simplest_first[:place] if end + other in doubles]:
                middle = (end + other) // 2
                yield (other, middle, end) if other < end else (end, middle, other)

    def _multiples(self) -> Iterator[tuple[int, int, int]]:
        largest = max(self.ways, default=0)
        for low in self.simplest_first:
            times = 2
            while low * times * times <= largest:
                if low * times in self.ways and low * times * times in self.ways:
                    yield low, low * times, low * times * times
                times += 1

    def additions(self, rows: Sequence[Row]) -> Iterator[Play]:
        for place, row in enumerate(rows):
            for value in next_values(row):
                scaled, remainder = divmod(value.numerator * self.one, value.denominator)
                if not remainder and scaled in self.ways:
                    pairs = [pair for pair, _ in self.ways[scaled]]
                    unlike = next((pair for pair in pairs if pair not in row.fractions), pairs[0])
                    yield Play("addition", (unlike,), row.pattern, place)


def next_values(row: Row) -> list[Fraction]:
    """The values that could be added to a string or run, whose fractions are in order."""
    first, last, step = Fraction(*row.fractions[0]), Fraction(*row.fractions[-1]), row.step
    if step is None:
        return [first]
    if row.pattern == Pattern.MULTIPLES:
        return [first / step, last * step]
    if row.pattern == Pattern.EQUAL_STEPS:
        return [value for value in (first - step, last + step) if value > 0]
    return [1 / turned for turned in (1 / first - step, 1 / last + step) if turned > 0]


def find_plays(
    hand: Iterable[int],
    rows: Sequence[Row] = (),
    *,
    patterns: Sequence[Pattern] = ALL_PATTERNS,
    most_runs: int | None = None,
) -> Iterator[Play]:
    """Additions, then strings, then runs, each roughly the simplest first.

    `most_runs` stops the search early, at that many of each pattern.
    """
    cards = _Hand(hand)
    runs = (islice(found, most_runs) for found in cards.runs(patterns))
    return chain(cards.additions(rows), cards.strings(), *runs)


# One move asks about the same hand several times: for a bot or a hint, and then for the log.
@lru_cache(maxsize=256)
def easiest_plays(
    hand: tuple[int, ...], rows: tuple[Row, ...], patterns: tuple[Pattern, ...]
) -> tuple[Play, ...]:
    """A quick selection, with what a child would most readily spot first. Empty if none is open."""
    found = find_plays(hand, rows, patterns=patterns, most_runs=RUNS_CONSIDERED)
    return tuple(sorted(found, key=_difficulty))


def copies_last(plays: Iterable[Play], rows: Sequence[Row]) -> list[Play]:
    """For plays that a child or a teacher will be shown: 1/3 = 1/3 teaches nothing."""
    return sorted(plays, key=lambda play: play.is_copy(rows))


def _difficulty(play: Play) -> tuple[bool, bool, int]:
    top_heavy = any(top > bottom for top, bottom in play.fractions)
    return play.pattern is not None, top_heavy, sum(map(sum, play.fractions))
