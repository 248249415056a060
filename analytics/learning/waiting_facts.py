"""Waiting questions about times tables."""

from collections.abc import Sequence
from datetime import datetime

from analytics.learning import items
from analytics.learning.beliefs import Beliefs
from analytics.learning.record import Learner
from analytics.learning.topics import TIMES_TABLES
from games.questions.kinds import FindFactor, FindProduct, Question
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.waiting.offers import Asked, Offer

FACTS = tuple((one, other) for one in TIMES_TABLES for other in TIMES_TABLES if one <= other)


class FactQuestions:
    def __init__(
        self,
        learner: Learner,
        at: datetime,
        surroundings: Surroundings,
        history: Sequence[Asked],
        focus: Focus,
        dice: Dice,
    ) -> None:
        self._beliefs = Beliefs(learner.beliefs, at.timestamp())
        self._covered, self._focus, self._dice = surroundings.covered, focus, dice
        self._barred = {*surroundings.held, *surroundings.targets}
        self._shown = {(min(fact), max(fact)) for fact in surroundings.shown_facts}
        self._last = {_fact_in(asked.question): place for place, asked in enumerate(history)}

    def allows(self, question: Question) -> bool:
        return (fact := _fact_in(question)) is not None and self._is_open(fact)

    def easy(self) -> Offer | None:
        facts = sorted(filter(self._is_open, FACTS), key=self._chance)[-10:]
        return self._offer(min(facts, key=lambda f: self._last.get(f, -1))) if facts else None

    def telling(self) -> Offer | None:
        facts = list(filter(self._is_open, FACTS))
        return self._offer(max(facts, key=self._use)) if facts else None

    def _is_open(self, fact: Pair) -> bool:
        return fact[0] * fact[1] not in self._barred and fact not in self._shown

    def _chance(self, fact: Pair) -> float:
        return self._beliefs.chance_right(items.fact(*fact))

    def _use(self, fact: Pair) -> tuple[int, float]:
        chance = self._chance(fact)
        wanted = set(fact) & set(self._focus.times_tables) or fact[0] * fact[1] == self._covered
        return -self._last.get(fact, -1), chance * (1 - chance) * (2 if wanted else 1)

    def _offer(self, fact: Pair) -> Offer:
        one, other = self._dice.shuffled(fact)
        from_play = one * other == self._covered
        recall = not from_play and self._dice.percent(60)
        question = FindProduct(one, other) if recall else FindFactor(one, one * other)
        return Offer(question, again=fact in self._last, from_play=from_play)


def _fact_in(question: Question) -> Pair | None:
    match question:
        case FindProduct(one, other):
            return min(one, other), max(one, other)
        case FindFactor(factor, product):
            return _fact_in(FindProduct(factor, product // factor))
    return None
