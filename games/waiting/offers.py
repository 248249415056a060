"""What is offered to a waiting child, and how often. Pure, so that a simulation can share it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.questions.kinds import Question
from games.rules.protocol import AnyRules


class Amount(StrEnum):
    OFF = "off"
    SOME = "some"
    PLENTY = "plenty"


USUAL_AMOUNT = Amount.SOME
# Seconds from one answer to the next question, in which the child has only the cards to look at.
REST = {Amount.SOME: 4.0, Amount.PLENTY: 1.5}
REST_WHEN_NEXT = {Amount.SOME: 8.0, Amount.PLENTY: 4.0}
# From the end of their own turn, to see how it went.
REST_AFTER_A_TURN = 2.0
# How many of a child's latest questions in a lesson, or in a game outside one, are remembered.
REMEMBERED = 150


@dataclass(frozen=True)
class Offer:
    question: Question
    # The child has been shown its answer in this sitting, so it is practice and not evidence.
    again: bool = False
    # It is about the card just covered, or a fraction on the table.
    from_play: bool = False


@dataclass(frozen=True)
class Asked:
    """An earlier question of this sitting."""

    question: Question
    # None when it was skipped.
    given: int | None

    @cached_property
    def right(self) -> bool:
        return self.given in self.question.right_answers

    @property
    def mistake(self) -> str | None:
        return None if self.given is None else self.question.claim(self.given).verdict.mistake


def asks_while_waiting(rules: AnyRules, amount: str) -> bool:
    return rules.surroundings is not None and amount != Amount.OFF


def rest_seconds(amount: Amount, *, is_next: bool) -> float:
    """Longer for the child who plays next, who needs time to plan."""
    return (REST_WHEN_NEXT if is_next else REST)[amount]
