"""What a quick check remembers, what the child does, and what they see."""

from dataclasses import dataclass
from typing import Literal

from games.questions.cards import read
from games.questions.difficulty import harder
from games.questions.kinds import Question
from games.rules.meanings import Subject
from games.rules.protocol import Deck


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
    # Easy questions not yet needed, and the planned ones that have made way for others.
    spare: Deck = ()
    dropped: Deck = ()
    # The places of the questions that are asked the harder way.
    stretched: tuple[int, ...] = ()

    def question(self, place: int) -> Question:
        planned = read(self.questions[place])
        return harder(planned) if place in self.stretched else planned

    @property
    def rights(self) -> tuple[bool, ...]:
        answers = enumerate(self.given)
        return tuple(given in self.question(place).right_answers for place, given in answers)


@dataclass(frozen=True, kw_only=True)
class Feedback:
    question: Question
    # None when the question was passed.
    given: int | None
    right_answers: tuple[int, ...]
    right: bool
    mistake: str | None


@dataclass(frozen=True, kw_only=True)
class View:
    # None once the check is over.
    question: Question | None
    done: int
    total: int
    # How many have been answered rightly.
    right: int
    last: Feedback | None
