"""What a player asserted and how it was judged. Wrong maths is data, never an exception."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, NewType, TypeVar, cast

from games import catalogue
from games.rules.meanings import Meaning
from games.rules.released import Kind
from games.rules.verdicts import SLIPS, Mistake, Verdict

# Version 1 offered the last four from this module.
__all__ = ["SLIPS", "Claim", "ClaimKind", "Help", "Kind", "KindName", "Mistake", "Verdict"]

# A TypedDict of plain JSON values, so that a claim read back from the log is equal to the one made.
Detail = TypeVar("Detail", bound=Mapping[str, Any])
# A type of its own, so that a claim cannot be made of a kind that nobody has given a meaning.
KindName = NewType("KindName", str)
# Nobody reads a question that they have not seen, and answers it, in less.
QUICKEST_ANSWER_MS = 500


class Help(StrEnum):
    NONE = ""
    HINT = "hint"
    SHOWN = "shown"


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Made by `ClaimKind.claim`."""

    kind: KindName
    verdict: Verdict
    # The claim in symbols, for exports: "6 × □ = 42", "8", "7".
    question: str
    answer: str
    expected: str = ""
    times_table: int | None = None
    # A denominator in lowest terms; 1 is the whole numbers.
    family: int | None = None
    try_number: int = 1
    help: Help = Help.NONE
    # False when being right tells us nothing, as with 2/3 = 2/3 or picking up.
    telling: bool = True
    detail: Mapping[str, Any] = field(default_factory=dict)
    hand: list[str] = field(default_factory=list)
    open_plays: list[Any] = field(default_factory=list)

    @cached_property
    def meaning(self) -> Meaning:
        return catalogue.claim_kinds()[self.kind].means(self.detail, self)


@dataclass(frozen=True, kw_only=True)
class ClaimKind(Generic[Detail]):
    """One kind of claim: everything that the rest of Cardinal needs to know about it."""

    # As the log stores it, and exports show it.
    name: str
    detail: type[Detail]
    # What it is evidence about.
    means: Callable[[Detail, Claim], Meaning]
    # The template that puts it into a teacher's words.
    phrase: str
    # Milliseconds that a simulated child takes to find the cards, and to answer.
    usual_times: tuple[int | None, int | None]
    # It is the second claim of its move, and has the move's `recall` time to itself.
    follows_another: bool = False

    def claim(self, detail: Detail, **what: Any) -> Claim:
        return Claim(kind=cast(KindName, self.name), detail=detail, **what)
