"""Choosing the next question for a child who is waiting for their turn."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from analytics.learning.record import Learner
from analytics.learning.waiting_facts import FactQuestions
from analytics.learning.waiting_fractions import FractionQuestions
from games.questions.kinds import Question
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.waiting.offers import Asked, Offer

# An easy question is next whenever less than this share of the latest few were right.
LEAST_RIGHT = 0.75
LATEST = 12
# A mistake comes back once this many other questions have come between.
COMES_BACK_AFTER = 6


class Questions(Protocol):
    """What may be asked of one child, on one subject, at one moment."""

    def allows(self, question: Question) -> bool:
        """Whether it is on the subject, points to no play, and has no answer on show."""

    def easy(self) -> Offer | None: ...

    def telling(self) -> Offer | None: ...


def choose_waiting_question(
    learner: Learner,
    at: datetime,
    surroundings: Surroundings,
    history: Sequence[Asked],
    focus: Focus,
    dice: Dice,
) -> Offer | None:
    """None when there is nothing fit to ask. `history` is this sitting's, oldest first."""
    subject = FractionQuestions if surroundings.subject == Subject.FRACTIONS else FactQuestions
    questions: Questions = subject(learner, at, surroundings, history, focus, dice)
    if _is_struggling(history):
        return questions.easy()
    for question in _owed(history):
        if questions.allows(question):
            return Offer(question, again=True)
    return questions.telling()


def _is_struggling(history: Sequence[Asked]) -> bool:
    latest = history[-LATEST:]
    return sum(asked.right for asked in latest) + 1 < LEAST_RIGHT * (len(latest) + 1)


def _owed(history: Sequence[Asked]) -> list[Question]:
    """Mistakes that are ready to come back, oldest first."""
    last = {asked.question: place for place, asked in enumerate(history)}
    return [
        asked.question
        for place, asked in enumerate(history[:-COMES_BACK_AFTER])
        if asked.given is not None and not asked.right and last[asked.question] == place
    ]
