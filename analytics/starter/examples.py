"""A wrong claim, cut down to what a picture can explain. Each kind has a template of its name."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import ClassVar, assert_never

from analytics.learning.comparing import fractions_compared
from analytics.learning.patterns import patterns_matched
from games.rules.claims import Claim
from games.rules.meanings import (
    CommonFactor,
    Equivalents,
    JudgedPair,
    Match,
    Meaning,
    MissedMatch,
    MissingFactor,
    MissingNumerator,
    NoFractionsLaid,
    Pair,
    Product,
    Run,
    Total,
)
from games.rules.splits import Chance, Split, best_split
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception

# Beyond these, counters and the parts of a bar are too many to count from the back of a room.
MOST_GROUPS = 16
MOST_PARTS = 36
LONGEST_RUN = 5
# These fit so many wrong answers by luck that they say less than the times table does.
LOOSE = (Misconception.NEIGHBOURING_FACT, Misconception.PREVIOUS_TARGET)


@dataclass(frozen=True)
class WrongFact:
    """`factor` × `given` was said to make `product`."""

    template: ClassVar = "fact"
    factor: int
    given: int
    product: int

    @property
    def answer(self) -> int:
        return self.product // self.factor

    @property
    def made(self) -> int:
        return self.factor * self.given

    @property
    def drawable(self) -> bool:
        return 0 < self.given <= MOST_GROUPS


@dataclass(frozen=True)
class WrongProduct:
    """`groups` × `size` was said to make `given`, which is in neither's times table."""

    template: ClassVar = "product"
    groups: int
    size: int
    given: int

    @property
    def drawable(self) -> bool:
        """A wild answer is nothing to talk about."""
        return abs(self.given - self.groups * self.size) < max(self.groups, self.size)


@dataclass(frozen=True)
class WrongFactor:
    """Each of `numbers` was said to be in the table of `factor`."""

    template: ClassVar = "factor"
    factor: int
    numbers: tuple[int, ...]

    def shared_out(self) -> list[tuple[int, int, int]]:
        """Each number, its whole groups and what is left over, with any that goes exactly first."""
        shares = [(number, *divmod(number, self.factor)) for number in self.numbers]
        return sorted(shares, key=lambda share: share[2] > 0)

    @property
    def shared_table(self) -> int | None:
        tables = reversed(TIMES_TABLES)
        return next(
            (t for t in tables if all(n % t == 0 and n <= 12 * t for n in self.numbers)), None
        )

    @property
    def drawable(self) -> bool:
        return max(self.numbers) <= self.factor * MOST_GROUPS


@dataclass(frozen=True)
class WrongPair:
    """Two fractions were said to be equivalent when they are not, or the other way round."""

    template: ClassVar = "pair"
    fractions: tuple[Pair, Pair]

    @property
    def equivalent(self) -> bool:
        return Fraction(*self.fractions[0]) == Fraction(*self.fractions[1])

    @property
    def scaled(self) -> tuple[Pair, Pair]:
        """The first fraction and one that really equals it: with the second's bottom, if it can."""
        first, (_, wanted) = self.fractions
        for top, bottom in (first, Fraction(*first).as_integer_ratio()):
            if wanted > bottom and wanted % bottom == 0:
                return (top, bottom), (top * wanted // bottom, wanted)
        return first, (2 * first[0], 2 * first[1])

    @property
    def multiplier(self) -> int:
        return self.scaled[1][1] // self.scaled[0][1]

    @property
    def drawable(self) -> bool:
        return _drawable(*self.fractions, *self.scaled)


@dataclass(frozen=True)
class WrongRun:
    """Fractions, smallest first, that were said to go up in equal steps."""

    template: ClassVar = "run"
    fractions: tuple[Pair, ...]

    @property
    def repeats(self) -> bool:
        return len(self._values) < len(self.fractions)

    @property
    def mended(self) -> tuple[Pair, ...]:
        """A run that begins as this one does, written with one bottom."""
        first, second, *_ = self._values
        steps = range(len(self.fractions))
        return _with_one_bottom(*(first + step * (second - first) for step in steps))

    @property
    def drawable(self) -> bool:
        short = len(self._values) > 1 and len(self.fractions) <= LONGEST_RUN
        return short and _drawable(*self.fractions, *self.mended)

    @property
    def _values(self) -> list[Fraction]:
        return sorted({Fraction(*pair) for pair in self.fractions})


@dataclass(frozen=True)
class WrongSum:
    """The wrong method behind a long total, used on just two of its fractions."""

    template: ClassVar = "sum"
    parts: tuple[Pair, Pair]
    adds_bottoms: bool

    @property
    def stated(self) -> Pair:
        (top, bottom), (other_top, other_bottom) = self.parts
        return (
            top + other_top,
            bottom + other_bottom if self.adds_bottoms else bottom * other_bottom,
        )

    @property
    def renamed(self) -> tuple[Pair, ...]:
        return _with_one_bottom(*(Fraction(*part) for part in self.parts))

    @property
    def total(self) -> Pair:
        return sum(top for top, _ in self.renamed), self.renamed[0][1]

    @property
    def drawable(self) -> bool:
        return _drawable(self.total)


Example = WrongFact | WrongProduct | WrongFactor | WrongPair | WrongRun | WrongSum


def read(claim: Claim) -> tuple[str, Example] | None:
    """What a wrong claim has in common with others, and its example; None if it has no picture."""
    fitted = [pattern for pattern in patterns_matched(claim) if pattern not in LOOSE]
    example = _example(claim.meaning, fitted)
    if example is None:
        return None
    if fitted:
        return fitted[0], example
    if isinstance(example, WrongFact | WrongProduct):
        return f"fact:{claim.times_table}", example
    about = claim.family if isinstance(example, WrongPair) else None
    return f"{example.template}:{about}", example


def split_of(example: Example, knows: Chance) -> Split | None:
    if isinstance(example, WrongFact):
        # Its slide counts in groups of the factor throughout.
        return best_split(example.answer, example.factor, knows, may_turn=False)
    if isinstance(example, WrongProduct):
        return best_split(example.groups, example.size, knows)
    return None


def _example(said: Meaning, fitted: list[Misconception]) -> Example | None:
    match said:
        case Product(one, other, given):
            # The nearest thing to draw is the fact that the child's answer belongs to.
            factor = next((each for each in (one, other) if given % each == 0), None)
            if factor is None:
                return WrongProduct(one, other, given)
            return WrongFact(factor, given // factor, one * other)
        case MissingFactor():
            return WrongFact(said.factor, said.given, said.product)
        case CommonFactor():
            return WrongFactor(said.given, tuple(sorted(set(said.numbers))))
        case Match():
            return WrongFactor(said.factor, tuple(sorted(set(said.numbers))))
        case Equivalents() | MissingNumerator() | JudgedPair():
            first, *others = fractions_compared(said)
            odd = next((each for each in others if Fraction(*each) != Fraction(*first)), others[0])
            return WrongPair((first, odd) if first[1] <= odd[1] else (odd, first))
        case Run():
            return _wrong_run(said)
        case Total():
            return _wrong_sum(said, fitted)
        case MissedMatch() | NoFractionsLaid():
            return None
        case _:
            assert_never(said)


def _wrong_run(said: Run) -> WrongRun | None:
    laid = sorted(said.fractions, key=lambda pair: Fraction(*pair))
    steps = {Fraction(*after) - Fraction(*before) for before, after in pairwise(laid)}
    # Filling a run's gaps is against the rules, but its steps are still equal.
    even = len(steps) == 1 and 0 not in steps
    return WrongRun(tuple(laid)) if said.pattern == "equal_steps" and not even else None


def _wrong_sum(said: Total, fitted: list[Misconception]) -> WrongSum | None:
    parts = sorted((pair for pair in said.fractions if pair[0] % pair[1]), key=lambda p: p[::-1])
    if not fitted or len(parts) < 2:
        return None
    return WrongSum((parts[0], parts[1]), fitted[0] == Misconception.ADDS_TOPS_AND_BOTTOMS)


def _with_one_bottom(*values: Fraction) -> tuple[Pair, ...]:
    bottom = lcm(*(value.denominator for value in values))
    return tuple((int(value * bottom), bottom) for value in values)


def _drawable(*fractions: Pair) -> bool:
    return all(
        0 < top <= min(MOST_PARTS, 4 * bottom) and bottom <= MOST_PARTS for top, bottom in fractions
    )
