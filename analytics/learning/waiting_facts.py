"""Waiting questions about times tables."""

from functools import cached_property
from math import sqrt
from typing import NamedTuple

from analytics.learning import items, question_writer, topics
from analytics.learning.beliefs import normal_pdf
from analytics.learning.corrections import answers_to
from analytics.learning.knowledge import Knowledge
from analytics.learning.levels import FEWEST_WRONG, LOWER_LINE, UPPER_LINE
from analytics.learning.record import TopicEvidence
from analytics.learning.sitting import Sitting
from analytics.learning.topics import FACTS
from games.questions.kinds import FindFactor, FindProduct, FindQuotient, Question
from games.rules.dice import Dice
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.rules.times_tables import TIMES_TABLES
from games.waiting.offers import Offer

# The least chance of being known that makes a fact an easy one.
EASY = 0.8
# Every table stays worth asking about, however settled.
LEAST_DOUBT = 0.03
# A fact never asked is worth at least this much doubt: a level needs the table's own answers.
UNASKED = 0.03
# Added for a table that looks weak, until it has enough mistakes of its own to be called so.
UNSHOWN = 0.5
# The card just covered is asked about if it is worth this share of the best question.
FROM_PLAY = 0.05
# The shares, in percent: of questions on the focus, of plain recall, and of a stretch's kinds.
ON_FOCUS = 50
RECALL = 60
DIVISION = 50
COMMON_FACTORS = 15


class _Fact(NamedTuple):
    one: int
    other: int
    answers: tuple[str]


_FACTS = tuple(_Fact(one, other, (topics.fact(one, other),)) for one, other in FACTS)
_TIMES_ONE = tuple(_Fact(1, table, (topics.fact(1, table),)) for table in TIMES_TABLES)


class FactQuestions:
    def __init__(
        self, sitting: Sitting, surroundings: Surroundings, focus: Focus, dice: Dice
    ) -> None:
        self._sitting, self._covered, self._dice = sitting, surroundings.covered, dice
        self._focus = set(focus.times_tables)
        barred = {*surroundings.held, *surroundings.targets}
        shown = {topics.fact(*fact) for fact in surroundings.shown_facts}
        taught = [fact for fact in _FACTS if sitting.taught & {fact.one, fact.other}]
        ones = [fact for fact in _TIMES_ONE if fact.other in sitting.taught]
        self._open, self._ones = (
            [f for f in facts if f.one * f.other not in barred and f.answers[0] not in shown]
            for facts in (taught, ones)
        )

    def allows(self, question: Question) -> bool:
        return answers_to(question) <= {fact.answers[0] for fact in self._open}

    def easy(self) -> Offer | None:
        sitting = self._sitting
        ready = [fact for fact in self._open if not sitting.is_too_soon(fact.answers)]
        easy = [fact for fact in ready if self._known[fact] >= EASY]
        if fresh := [fact for fact in easy if sitting.is_fresh(fact.answers)]:
            return self._recall(
                max(fresh, key=self._known.__getitem__ if sitting.needs_a_sure_thing else self._use)
            )
        if easy:
            return self._recall(max(easy, key=lambda fact: sitting.questions_since(fact.answers)))
        # With nothing known to be easy, a child is helped up by multiplying by 1.
        ones = [fact for fact in self._ones if not sitting.is_too_soon(fact.answers)]
        if ones and (sitting.needs_a_sure_thing or not ready):
            fact = self._dice.pick(ones)
            return Offer(FindProduct(fact.other, 1), again=sitting.has_in_mind(fact.answers))
        return self._recall(max(ready, key=self._known.__getitem__)) if ready else None

    def most_informative(self) -> Offer | None:
        fresh = [fact for fact in self._open if self._sitting.is_fresh(fact.answers)]
        if self._focus and self._dice.percent(ON_FOCUS):
            fresh = [fact for fact in fresh if self._focus & {fact.one, fact.other}] or fresh
        if not fresh:
            return None
        best = max(fresh, key=self._use)
        played = [fact for fact in fresh if fact.one * fact.other == self._covered]
        if played and self._use(fact := max(played, key=self._use)) >= FROM_PLAY * self._use(best):
            factor = self._dice.pick(
                [n for n in (fact.one, fact.other) if n in self._sitting.taught]
            )
            return Offer(FindFactor(factor, fact.one * fact.other), from_play=True)
        return Offer(self._write(*self._table_first(best)))

    def _table_first(self, fact: _Fact) -> list[int]:
        """Either way round, unless only one of its tables has been taught."""
        factors = self._dice.shuffled((fact.one, fact.other))
        return sorted(factors, key=lambda factor: factor not in self._sitting.taught)

    def _recall(self, fact: _Fact) -> Offer:
        question = FindProduct(*self._table_first(fact))
        return Offer(question, again=self._sitting.has_in_mind(fact.answers))

    def _write(self, table: int, partner: int) -> Question:
        if self._sitting.needs_a_stretch:
            if self._dice.percent(COMMON_FACTORS):
                decoy = self._dice.pick(question_writer.DECOYS)
                question = question_writer.common_factor(table, decoy, self._dice)
                if self.allows(question) and self._sitting.is_fresh(answers_to(question)):
                    return question
            if self._dice.percent(DIVISION):
                return FindQuotient(table, table * partner)
        if self._dice.percent(RECALL):
            return FindProduct(table, partner)
        return FindFactor(table, table * partner)

    def _use(self, fact: _Fact) -> float:
        """Doubt about the fact, where it could change the level of either of its tables."""
        known = self._known[fact]
        unasked = fact.answers[0] not in self._sitting.learner.facts
        doubt = known * (1 - known) + UNASKED * unasked
        doubts = self._doubts
        return doubt * (doubts[fact.one] + (fact.other != fact.one) * doubts[fact.other])

    @cached_property
    def _known(self) -> dict[_Fact, float]:
        knowledge = Knowledge(self._sitting.learner, self._sitting.at.timestamp())
        return {fact: knowledge.chance_known(items.fact(fact.one, fact.other)) for fact in _FACTS}

    @cached_property
    def _doubts(self) -> dict[int, float]:
        """For each table, how near its count of known facts is to a line between levels."""
        counts, variances = dict.fromkeys(TIMES_TABLES, 0.0), dict.fromkeys(TIMES_TABLES, 0.2)
        for fact, known in self._known.items():
            for table in {fact.one, fact.other}:
                counts[table] += known
                variances[table] += known * (1 - known)
        doubts = {}
        for table in TIMES_TABLES:
            spread = sqrt(variances[table])
            lines = (line * len(TIMES_TABLES) for line in (LOWER_LINE, UPPER_LINE))
            near = sum(normal_pdf((counts[table] - line) / spread) for line in lines) / spread
            tally = self._sitting.learner.tallies.get(topics.times_table(table), TopicEvidence())
            doubts[table] = near + LEAST_DOUBT + tally.lapse
            if counts[table] < LOWER_LINE * len(TIMES_TABLES) and tally.wrong < FEWEST_WRONG:
                doubts[table] += UNSHOWN
        return doubts
