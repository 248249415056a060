"""Choosing the next question for a child who is waiting for their turn."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from analytics.learning.record import Learner
from analytics.learning.sitting import Sitting
from analytics.learning.waiting_facts import FactQuestions
from analytics.learning.waiting_fractions import FractionQuestions
from games.questions.kinds import Question
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.rules.teaching_order import ALL_TAUGHT, Taught
from games.waiting.offers import Asked, Offer


class Questions(Protocol):
    """What may be asked of one child, on one subject, at one moment."""

    def allows(self, question: Question) -> bool:
        """Whether it is on the subject and taught, points to no play, and has no answer on show."""

    def easy(self) -> Offer | None:
        """One that the child will most likely get right."""

    def most_informative(self) -> Offer | None:
        """The one that would say most about the child's levels."""


def choose_waiting_question(
    learner: Learner,
    at: datetime,
    surroundings: Surroundings,
    history: Sequence[Asked],
    focus: Focus,
    dice: Dice,
    taught: Taught = ALL_TAUGHT,
) -> Offer | None:
    """None when there is nothing fit to ask. `history` is this sitting's, oldest first."""
    sitting = Sitting(learner, at, history, taught | {*focus.times_tables})
    subject = FractionQuestions if surroundings.subject == Subject.FRACTIONS else FactQuestions
    questions: Questions = subject(sitting, surroundings, focus, dice)
    if sitting.needs_an_easy_one:
        return questions.easy()
    for question in sitting.mistakes_due():
        if questions.allows(question):
            return Offer(question, again=True)
    return questions.most_informative() or questions.easy()
