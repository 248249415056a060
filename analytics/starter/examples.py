"""A wrong claim, cut down to what a picture can explain. Each kind has a template of its name."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import ClassVar

from analytics.learning import topics
from analytics.learning.details import Pair, fractions_compared, fractions_summed
from analytics.learning.patterns import Misconception, patterns_matched
from games.equivalence.rules import judge_run
from games.rules.claims import Claim, Kind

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
        tables = reversed(topics.TIMES_TABLES)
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


Example = WrongFact | WrongFactor | WrongPair | WrongRun | WrongSum


def read(claim: Claim) -> tuple[str, Example] | None:
    """What a wrong claim has in common with others, and its example; None if it has no picture."""
    fitted = [pattern for pattern in patterns_matched(claim) if pattern not in LOOSE]
    example = _example(claim, fitted)
    if example is None:
        return None
    if fitted:
        return fitted[0], example
    about = claim.times_table if isinstance(example, WrongFact) else None
    about = claim.family if isinstance(example, WrongPair) else about
    return f"{example.template}:{about}", example


def _example(claim: Claim, fitted: list[Misconception]) -> Example | None:
    detail = claim.detail
    match claim.kind:
        case Kind.COMPLETION | Kind.MISSING_FACTOR:
            product = detail.get("product") or detail["card"]
            return WrongFact(detail["factor"], detail["given"], product)
        case Kind.CALL | Kind.CHANGE_MATCH:
            numbers = {detail["card"], detail.get("target", detail["card"])}
            return WrongFactor(detail["factor"], tuple(sorted(numbers)))
        case Kind.COMMON_FACTOR:
            return WrongFactor(detail["given"], tuple(sorted(set(detail["numbers"]))))
        case Kind.TOTAL | Kind.CHALLENGE if fitted:
            parts = [pair for pair in fractions_summed(claim) if pair[0] % pair[1]]
            parts.sort(key=lambda pair: pair[::-1])
            adds_bottoms = fitted[0] == Misconception.ADDS_TOPS_AND_BOTTOMS
            return WrongSum((parts[0], parts[1]), adds_bottoms) if len(parts) > 1 else None
        case Kind.RUN | Kind.ADDITION if detail["pattern"] == "equal_steps":
            laid = [
                (top, bottom) for top, bottom in (*detail.get("existing", ()), *detail["fractions"])
            ]
            # Filling a run's gaps is against the rules, but its steps are still equal.
            if judge_run(laid, detail["pattern"]).ok:
                return None
            return WrongRun(tuple(sorted(laid, key=lambda pair: Fraction(*pair))))
    if not (compared := fractions_compared(claim)):
        return None
    first, *others = compared
    odd = next((other for other in others if Fraction(*other) != Fraction(*first)), others[0])
    return WrongPair((first, odd) if first[1] <= odd[1] else (odd, first))


def _with_one_bottom(*values: Fraction) -> tuple[Pair, ...]:
    bottom = lcm(*(value.denominator for value in values))
    return tuple((int(value * bottom), bottom) for value in values)


def _drawable(*fractions: Pair) -> bool:
    return all(
        0 < top <= min(MOST_PARTS, 4 * bottom) and bottom <= MOST_PARTS for top, bottom in fractions
    )
