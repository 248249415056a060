"""Waiting questions about equivalent fractions."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from itertools import permutations

from analytics.learning import question_writer, topics
from analytics.learning.record import Learner
from games.questions.kinds import FindNumerator, Question
from games.rules.dice import Dice
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.waiting.offers import Asked, Offer


class FractionQuestions:
    def __init__(
        self,
        learner: Learner,
        at: datetime,
        surroundings: Surroundings,
        history: Sequence[Asked],
        focus: Focus,
        dice: Dice,
    ) -> None:
        self._dice, self._asked = dice, {asked.question for asked in history}
        self._families = [*topics.FAMILIES, *focus.families * 5]
        self._barred = {Fraction(*pair) for pair in permutations(surroundings.held, 2)}
        self._shown = {pair for string in surroundings.shown_strings for pair in string}

    def allows(self, question: Question) -> bool:
        return (
            isinstance(question, FindNumerator)
            and Fraction(question.top, question.bottom) not in self._barred
            and (question.right_answers[0], question.new_bottom) not in self._shown
        )

    def easy(self) -> Offer | None:
        return self._among((2, 3, 4, 5, 10))

    def telling(self) -> Offer | None:
        return self._among(self._families)

    def _among(self, families: Sequence[int]) -> Offer | None:
        for family in self._dice.shuffled(families):
            for value in self._dice.shuffled(topics.usual_values(family)):
                multiplier = self._dice.pick(question_writer.multipliers_for(value))
                if self.allows(question := question_writer.missing_numerator(value, multiplier)):
                    return Offer(question, again=question in self._asked)
        return None
