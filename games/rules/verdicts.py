"""How a claim is judged, and the ways of thinking that can lie behind a wrong one."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from games import catalogue
from games.rules.meanings import Subject


class Mistake(StrEnum):
    """Those that any game may use. A game can also bring an `OwnMistake`."""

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


class Shows(StrEnum):
    """What a mistake is evidence of."""

    GAP = "gap"
    # A broken rule, and nothing about the maths.
    SLIP = "slip"
    # The time ran out, so it counts against fluency and never against knowing.
    SLOWNESS = "slowness"


@dataclass(frozen=True)
class OwnMistake:
    """A mistake that one game brings with its rules. Its `Entry` puts it into words."""

    # As the log stores it, and exports show it.
    name: str
    subject: Subject
    shows: Shows = Shows.GAP


@cache
def every_mistake() -> dict[str, Shows]:
    own = {mistake.name: mistake.shows for mistake in catalogue.own_mistakes()}
    return {mistake: Shows.SLIP if mistake in SLIPS else Shows.GAP for mistake in Mistake} | own


@dataclass(frozen=True)
class Verdict:
    # A `Mistake`, or the name of an `OwnMistake`.
    mistake: str | None = None

    @property
    def ok(self) -> bool:
        return self.mistake is None

    @property
    def slip(self) -> bool:
        return self._shows == Shows.SLIP

    @property
    def out_of_time(self) -> bool:
        return self._shows == Shows.SLOWNESS

    @property
    def wrong_maths(self) -> bool:
        return self._shows == Shows.GAP

    @property
    def _shows(self) -> Shows | None:
        return None if self.mistake is None else every_mistake().get(self.mistake, Shows.GAP)


class Misconception(StrEnum):
    CHECKS_ONE_CARD = "checks_one_card"  # calls 7 for 42 on 48
    PREVIOUS_TARGET = "previous_target"  # calls 7 for 42 on 48, just after 35
    NEIGHBOURING_FACT = "neighbouring_fact"  # 6 × 8 = 42
    LAST_DIGIT = "last_digit"  # calls 4 for 14 or 54
    REVERSED_DIGITS = "reversed_digits"  # treats 54 as 45
    ADDS_INSTEAD = "adds_instead"  # 6 × 6 = 12
    AVOIDS_TABLE = "avoids_table"  # draws while holding 49 on 35

    ADDS_SAME_TO_BOTH = "adds_same_to_both"  # 2/3 = 3/4
    INVERTS = "inverts"  # 2/3 = 6/4
    SCALES_ONE_PART = "scales_one_part"  # 1/2 = 1/4
    DIFFERENT_MULTIPLIERS = "different_multipliers"  # 2/3 = 4/9

    REPEATS_VALUE = "repeats_value"  # 1/4, 1/2, 2/4
    SKIPS_STEP = "skips_step"  # 1/6, 2/6, 4/6

    ADDS_TOPS_AND_BOTTOMS = "adds_tops_and_bottoms"  # 1/2 + 1/3 = 2/5
    ADDS_TOPS_OVER_PRODUCT = "adds_tops_over_product"  # 1/2 + 1/3 = 2/6
