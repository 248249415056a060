"""What a player asserted and how it was judged. Wrong maths is data, never an exception."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Mistake(StrEnum):
    FACTOR_ONE = "factor_one"
    BEYOND_TABLE = "beyond_table"
    ONE_CARD_ONLY = "one_card_only"
    NEITHER_CARD = "neither_card"
    WRONG_FACT = "wrong_fact"
    MISSED_MATCH = "missed_match"
    TOO_FEW = "too_few"
    NOT_EQUIVALENT = "not_equivalent"
    EQUALS_ONE = "equals_one"
    REPEATED_VALUE = "repeated_value"
    NO_PATTERN = "no_pattern"
    WRONG_TOTAL = "wrong_total"
    WRONG_ANSWER = "wrong_answer"


# These break a rule of the game while the maths may be sound.
SLIPS = frozenset({Mistake.FACTOR_ONE, Mistake.BEYOND_TABLE, Mistake.TOO_FEW, Mistake.EQUALS_ONE})


@dataclass(frozen=True)
class Verdict:
    mistake: Mistake | None = None

    @property
    def ok(self) -> bool:
        return self.mistake is None

    @property
    def slip(self) -> bool:
        return self.mistake in SLIPS


class Kind(StrEnum):
    """The kinds of claim. docs/log.md gives the `detail` that each one carries."""

    CALL = "call"
    CHANGE_MATCH = "change_match"
    COMPLETION = "completion"
    MISSED_MATCH = "missed_match"

    STRING = "string"
    RUN = "run"
    ADDITION = "addition"
    PICK_UP = "pick_up"
    TOTAL = "total"
    CHALLENGE = "challenge"

    MISSING_FACTOR = "missing_factor"
    COMMON_FACTOR = "common_factor"
    MISSING_NUMERATOR = "missing_numerator"
    EQUIVALENT_OR_NOT = "equivalent_or_not"


class Help(StrEnum):
    NONE = ""
    HINT = "hint"
    SHOWN = "shown"


@dataclass(frozen=True, kw_only=True)
class Claim:
    kind: Kind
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
    # False when being right shows nothing, as with 2/3 = 2/3 or picking up.
    telling: bool = True

    # Plain JSON values only, so that a claim read back from the log is equal to this one.
    detail: Mapping[str, Any] = field(default_factory=dict)
    hand: list[str] = field(default_factory=list)
    open_plays: list[Any] = field(default_factory=list)
