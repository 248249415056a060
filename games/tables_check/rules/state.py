"""What a tables check remembers, what the child does, and what they see."""

from dataclasses import dataclass
from typing import Literal

from games.questions.kinds import FindProduct
from games.rules.meanings import Pair


@dataclass(frozen=True)
class HouseRules:
    pass


@dataclass(frozen=True)
class Move:
    """`answer` is Enter. `time_up` hands in what was typed, if anything. `pass` claims nothing."""

    action: Literal["answer", "time_up", "pass"]
    given: int | None = None


@dataclass(frozen=True)
class State:
    # The practice questions, and then the check's.
    facts: tuple[Pair, ...]
    # One for each question so far.
    given: tuple[int | None, ...] = ()


@dataclass(frozen=True, kw_only=True)
class View:
    # None once the check is over.
    question: FindProduct | None
    is_practice: bool
    # Of this question, among the practice questions or among the check's.
    number: int
    total: int
    # As in the real check, nothing is marked until the end.
    score: int | None = None
    missed: tuple[FindProduct, ...] = ()
