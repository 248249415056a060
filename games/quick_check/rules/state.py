"""What a quick check remembers, what the child does, and what they see."""

from dataclasses import dataclass
from typing import Literal

from games.questions.kinds import FindNumerator, JudgePair, Question
from games.rules.meanings import Subject
from games.rules.protocol import Deck
from games.rules.verdicts import Mistake


@dataclass(frozen=True)
class HouseRules:
    topic: Subject = Subject.BOTH


@dataclass(frozen=True)
class Move:
    """`answer` with a number (1 for yes, 0 for no), or `pass`, which claims nothing."""

    action: Literal["answer", "pass"]
    given: int | None = None


@dataclass(frozen=True)
class State:
    questions: Deck
    # One for each question so far; None where it was passed.
    given: tuple[int | None, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Feedback:
    question: Question
    # None when the question was passed.
    given: int | None
    right_answers: tuple[int, ...]
    right: bool
    mistake: Mistake | None

    @property
    def fractions(self) -> tuple[tuple[int, int], ...]:
        """A fraction question's two (top, bottom) pairs, with the right answer filled in."""
        numbers = self.question.numbers
        if isinstance(self.question, FindNumerator):
            return (numbers[0], numbers[1]), (self.right_answers[0], numbers[2])
        if isinstance(self.question, JudgePair):
            return (numbers[0], numbers[1]), (numbers[2], numbers[3])
        return ()


@dataclass(frozen=True, kw_only=True)
class View:
    # None once the check is over.
    question: Question | None
    done: int
    total: int
    # How many have been answered rightly.
    right: int
    last: Feedback | None
