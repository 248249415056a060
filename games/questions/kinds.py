"""Each kind of question: its right answers, and the claim that answering it makes."""

from abc import ABC, abstractmethod
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from games.questions import claim_kinds
from games.rules.claims import Claim, ClaimKind
from games.rules.meanings import Pair
from games.rules.times_tables import PAD, TIMES_TABLES, judge_common_factor, tables_of
from games.rules.verdicts import Mistake, Verdict

LARGEST_NUMBER = 999
YES, NO = 1, 0


@dataclass(frozen=True)
class Question(ABC):
    """Its fields are the numbers on its card."""

    claim_kind: ClassVar[ClaimKind[Any]]
    allowed_answers: ClassVar = range(LARGEST_NUMBER + 1)

    @property
    def kind(self) -> str:
        return self.claim_kind.name

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        return astuple(self)

    @property
    def card(self) -> str:
        """As decks and the log write it: `missing_factor:6:42`."""
        return ":".join([self.kind, *map(str, self.numbers)])

    @property
    def is_yes_or_no(self) -> bool:
        return self.allowed_answers == range(NO, YES + 1)

    @property
    @abstractmethod
    def right_answers(self) -> tuple[int, ...]:
        """Empty if it has none, and so cannot be asked."""

    @abstractmethod
    def claim(self, given: int) -> Claim: ...

    def _judged(self, given: int, mistake: Mistake) -> dict[str, Any]:
        return {
            "verdict": Verdict(None if given in self.right_answers else mistake),
            "answer": str(given),
            "expected": ", ".join(map(str, self.right_answers)),
        }


@dataclass(frozen=True)
class FindProduct(Question):
    """7 × 8 = □"""

    claim_kind = claim_kinds.PRODUCT
    one: int
    other: int

    @property
    def right_answers(self) -> tuple[int, ...]:
        return (self.one * self.other,) if self.one in TIMES_TABLES and self.other in PAD else ()

    def claim(self, given: int) -> Claim:
        return claim_kinds.PRODUCT.claim(
            {"one": self.one, "other": self.other, "given": given},
            question=f"{self.one} × {self.other} = □",
            times_table=self.one,
            **self._judged(given, Mistake.WRONG_FACT),
        )


@dataclass(frozen=True)
class FindFactor(Question):
    """6 × □ = 42"""

    claim_kind = claim_kinds.MISSING_FACTOR
    factor: int
    product: int

    @property
    def right_answers(self) -> tuple[int, ...]:
        return (self.product // self.factor,) if self.factor in tables_of(self.product) else ()

    def claim(self, given: int) -> Claim:
        return claim_kinds.MISSING_FACTOR.claim(
            {"factor": self.factor, "product": self.product, "given": given},
            question=f"{self.factor} × □ = {self.product}",
            times_table=self.factor,
            **self._judged(given, Mistake.WRONG_FACT),
        )


@dataclass(frozen=True)
class FindQuotient(FindFactor):
    """42 ÷ 6 = □"""

    claim_kind = claim_kinds.QUOTIENT

    def claim(self, given: int) -> Claim:
        return claim_kinds.QUOTIENT.claim(
            {"factor": self.factor, "product": self.product, "given": given},
            question=f"{self.product} ÷ {self.factor} = □",
            times_table=self.factor,
            **self._judged(given, Mistake.WRONG_FACT),
        )


@dataclass(frozen=True)
class FindCommonFactor(Question):
    """Which times table has both 42 and 35?"""

    claim_kind = claim_kinds.COMMON_FACTOR
    allowed_answers = PAD
    one: int
    other: int

    @property
    def right_answers(self) -> tuple[int, ...]:
        return tuple(sorted(tables_of(self.one) & tables_of(self.other)))

    def claim(self, given: int) -> Claim:
        answers = self.right_answers
        return claim_kinds.COMMON_FACTOR.claim(
            {"numbers": [self.one, self.other], "given": given},
            verdict=judge_common_factor(self.one, self.other, given),
            question=f"{self.one} & {self.other}: ×□",
            answer=str(given),
            expected=", ".join(map(str, answers)),
            # A wrong answer is about the table that was not found.
            times_table=given if given in answers else answers[-1],
        )


@dataclass(frozen=True)
class FindNumerator(Question):
    """3/4 = □/24"""

    claim_kind = claim_kinds.MISSING_NUMERATOR
    top: int
    bottom: int
    new_bottom: int

    @property
    def right_answers(self) -> tuple[int, ...]:
        answer, remainder = divmod(self.top * self.new_bottom, self.bottom)
        return () if remainder or answer > LARGEST_NUMBER else (answer,)

    @property
    def simplifies(self) -> bool:
        return self.new_bottom < self.bottom

    @property
    def fractions(self) -> tuple[Pair, Pair]:
        """With the right answer filled in."""
        return (self.top, self.bottom), (self.right_answers[0], self.new_bottom)

    def claim(self, given: int) -> Claim:
        return claim_kinds.MISSING_NUMERATOR.claim(
            {"fraction": [self.top, self.bottom], "bottom": self.new_bottom, "given": given},
            question=f"{self.top}/{self.bottom} = □/{self.new_bottom}",
            family=Fraction(self.top, self.bottom).denominator,
            telling=self.new_bottom != self.bottom,
            **self._judged(given, Mistake.WRONG_ANSWER),
        )


@dataclass(frozen=True)
class JudgePair(Question):
    """Is 2/3 the same as 4/6?"""

    claim_kind = claim_kinds.EQUIVALENT_OR_NOT
    allowed_answers = range(NO, YES + 1)
    top: int
    bottom: int
    other_top: int
    other_bottom: int

    @property
    def right_answers(self) -> tuple[int, ...]:
        return (YES if self.top * self.other_bottom == self.other_top * self.bottom else NO,)

    @property
    def fractions(self) -> tuple[Pair, Pair]:
        return (self.top, self.bottom), (self.other_top, self.other_bottom)

    def claim(self, given: int) -> Claim:
        one, other = [self.top, self.bottom], [self.other_top, self.other_bottom]
        return claim_kinds.EQUIVALENT_OR_NOT.claim(
            {"fractions": [one, other], "given": given == YES},
            verdict=Verdict(None if given in self.right_answers else Mistake.WRONG_ANSWER),
            question=f"{self.top}/{self.bottom} = {self.other_top}/{self.other_bottom}?",
            answer="yes" if given == YES else "no",
            expected="yes" if YES in self.right_answers else "no",
            family=Fraction(self.top, self.bottom).denominator,
            telling=one != other,
        )


KINDS: tuple[type[Question], ...] = (
    FindProduct,
    FindFactor,
    FindQuotient,
    FindCommonFactor,
    FindNumerator,
    JudgePair,
)
CLAIM_KINDS = tuple(kind.claim_kind for kind in KINDS)
