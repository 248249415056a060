"""What a claim says, in the words of the maths and not of the game that it was made in.

Every kind of claim reads as one of these. Analytics knows them and nothing else about a game, and
each of its matches ends in `assert_never`, so the type checker lists what a new meaning needs.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

# A fraction as it was written or laid: (top, bottom), not reduced.
Pair = tuple[int, int]
# A card, and the times table in which it matches.
OpenPlay = tuple[int, int]


class Subject(StrEnum):
    TIMES_TABLES = "times_tables"
    FRACTIONS = "fractions"
    BOTH = "both"


class _OnTables:
    subject: ClassVar = Subject.TIMES_TABLES


class _OnFractions:
    subject: ClassVar = Subject.FRACTIONS


@dataclass(frozen=True)
class Product(_OnTables):
    """`one` × `other` = `given`."""

    one: int
    other: int
    given: int

    @property
    def fact(self) -> Pair:
        return self.one, self.other


@dataclass(frozen=True)
class MissingFactor(_OnTables):
    """`factor` × `given` = `product`."""

    factor: int
    product: int
    given: int
    # The child chose the fact, as by playing a card, and answered from a pad of 1 to 12.
    chosen: bool = False

    @property
    def fact(self) -> Pair:
        return self.factor, self.product // self.factor


@dataclass(frozen=True)
class CommonFactor(_OnTables):
    """Both `numbers`, which were set, are in the times table `given`."""

    numbers: Pair
    given: int


@dataclass(frozen=True, kw_only=True)
class Match(_OnTables):
    """The child picked `card` from `held`, saying that it and any `target` are in one table."""

    card: int
    factor: int
    # None when the table was named for them, so that only the card was theirs to choose.
    target: int | None
    previous_target: int | None = None
    held: tuple[int, ...]
    open_plays: tuple[OpenPlay, ...]

    @property
    def numbers(self) -> tuple[int, ...]:
        return (self.card,) if self.target is None else (self.card, self.target)


@dataclass(frozen=True, kw_only=True)
class MissedMatch(_OnTables):
    """The child found no match, while holding these."""

    target: int | None
    open_plays: tuple[OpenPlay, ...]


@dataclass(frozen=True)
class Equivalents(_OnFractions):
    """The child chose `fractions` as being equal. The first sets the family."""

    fractions: tuple[Pair, ...]


@dataclass(frozen=True)
class MissingNumerator(_OnFractions):
    """`fraction` = `given`/`bottom`."""

    fraction: Pair
    bottom: int
    given: int


@dataclass(frozen=True)
class JudgedPair(_OnFractions):
    """Two fractions that were set, and whether the child said that they are equal."""

    fractions: tuple[Pair, Pair]
    said_equal: bool


@dataclass(frozen=True)
class Run(_OnFractions):
    """The child chose `fractions` as following `equal_steps`, `same_top` or `multiples`."""

    fractions: tuple[Pair, ...]
    pattern: str


@dataclass(frozen=True)
class Total(_OnFractions):
    """`fractions` and `wholes` add up to `stated`."""

    fractions: tuple[Pair, ...]
    wholes: tuple[int, ...]
    stated: Pair
    # It corrects somebody else's total. A child who checks one and agrees says nothing.
    disputed: bool = False


@dataclass(frozen=True)
class NoFractionsLaid(_OnFractions):
    """The child chose to lay nothing. Each play that was open gives its family, if it has one."""

    open_families: tuple[int | None, ...]


Meaning = (
    Product
    | MissingFactor
    | CommonFactor
    | Match
    | MissedMatch
    | Equivalents
    | MissingNumerator
    | JudgedPair
    | Run
    | Total
    | NoFractionsLaid
)


def fraction_pairs(written: list[list[int]]) -> tuple[Pair, ...]:
    """Fractions as the log's JSON holds them, as pairs."""
    return tuple((top, bottom) for top, bottom in written)


def missed_a_play(said: Meaning) -> bool:
    """Whether the child drew or picked up while holding a play."""
    if isinstance(said, NoFractionsLaid):
        return bool(said.open_families)
    return isinstance(said, MissedMatch) and bool(said.open_plays)
