"""Choosing a child's next quick check: where least is known, with recent mistakes brought back."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from statistics import fmean
from typing import Protocol

from analytics.learning import easy_questions, items, question_writer, topics
from analytics.learning.beliefs import DAY
from analytics.learning.comparing import fractions_compared
from analytics.learning.corrections import answers_to
from analytics.learning.knowledge import Knowledge
from analytics.learning.mastery import Level, Mastery
from analytics.learning.record import Learner, TopicEvidence
from analytics.learning.reviews import due_reviews
from analytics.learning.topics import FAMILIES, Topic
from games.questions.cards import SPARE, read
from games.questions.difficulty import can_scale, is_taught
from games.questions.kinds import FindProduct, Question
from games.rules.dice import Dice
from games.rules.meanings import (
    MissingFactor,
    Product,
    Subject,
)
from games.rules.protocol import Deck, Focus
from games.rules.teaching_order import ALL_TAUGHT, Taught
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception

LENGTH = 20
MOST_SPARE = 30
# A check made mostly of what a child finds hard would be no warm-up.
MOST_REVIEWS = 3
ON_FOCUS = 10
# Mistakes and the focus come no later than topics at this place in the order of teaching.
EARLY = 2
ON_FAMILIES = 10
# A table with no level yet, a mistake, and this chance of being weak is asked about first.
SUSPECT = 0.2
ON_EACH_SUSPECT, ON_SUSPECTS = 4, 12
HALVES = topics.family(2)
# A settled topic is still asked about now and then, since a level can fall or rise.
LEAST_CHANCE = 0.05
# Once a gap is shown, asking about it again and again is teaching's job.
ONCE_FOUND = 0.03
# Added for the share of a topic not asked about lately, where a gap may hide.
UNMEASURED = {"table": 0.05, "family": 0.15}
# The same for a single fact, beside the width of its interval.
UNASKED = 0.12
LATELY = 28 * DAY
# How much the chance that a secure topic has lapsed adds to the doubt.
FORGOTTEN = {"table": 3.0, "family": 2.0}
# How much each question already chosen on a topic lessens the need for another.
CROWDING = 0.5
# How much a fact's other table counts in choosing it.
PARTNER = 0.5
# The shares, in percent, of each kind of question besides a missing factor or numerator.
COMMON_FACTORS = 20
RECALL = 50
YES_OR_NO = 15
FALSE_PAIRS = 60


class OnASubject(Protocol):
    """The house rules of a game that asks chosen questions."""

    @property
    def topic(self) -> Subject: ...


def choose_check(
    learner: Learner,
    at: datetime,
    house_rules: OnASubject,
    focus: Focus,
    dice: Dice,
    *,
    taught: Taught = ALL_TAUGHT,
) -> Deck:
    """A quick check's whole deck: the questions that are planned, and then the spare ones."""
    planned = choose_questions(learner, at, house_rules, focus, dice, taught=taught)
    mastery, lists = Mastery(learner, at), []
    if house_rules.topic != Subject.FRACTIONS:
        knowledge = Knowledge(learner, at.timestamp())
        lists.append(easy_questions.on_tables(mastery, knowledge, taught, dice))
    if house_rules.topic != Subject.TIMES_TABLES:
        lists.append(easy_questions.on_fractions(mastery, taught))
    asked = {answer for card in planned for answer in answers_to(read(card))}
    easy = easy_questions.in_turn(
        *([q for q in each if not answers_to(q) & asked] for each in lists)
    )
    return (*planned, *(SPARE + question.card for question in easy[:MOST_SPARE]))


def choose_questions(
    learner: Learner,
    at: datetime,
    house_rules: OnASubject,
    focus: Focus,
    dice: Dice,
    *,
    taught: Taught = ALL_TAUGHT,
) -> Deck:
    """Twenty different questions, in the order to ask them. A focus counts as taught."""
    check = _Check(learner, at, house_rules.topic, focus, taught | {*focus.times_tables}, dice)
    reviews = [
        question
        for question in due_reviews(learner, at.timestamp())
        if _topic_of(question) in check.doubts and is_taught(question, check.taught)
    ]
    for question in reviews[:MOST_REVIEWS]:
        check.add(question)
    check.fill(check.focus, len(check.questions) + ON_FOCUS)
    wanted = set(check.questions)
    tables = [topic for topic in check.doubts if _is_table(topic)]
    families = [topic for topic in check.doubts if not _is_table(topic)]
    suspects = list(filter(check.is_suspect, tables))
    check.fill(suspects, len(check.questions) + min(ON_EACH_SUSPECT * len(suspects), ON_SUSPECTS))
    # Half are on fractions, since a family always looks the more doubtful and would take them all.
    on_families = sum(not _is_table(_topic_of(question)) for question in check.questions)
    check.fill(families, len(check.questions) + ON_FAMILIES - on_families)
    check.fill(tables or families, LENGTH)

    def place(question: Question) -> int:
        """From easy to hard, since a check that has to ease never reaches its last questions."""
        usual = min(map(topics.place_in_teaching, _bears_on(question)))
        return min(usual, EARLY) if question in wanted else usual

    chosen = _spread(sorted(dice.shuffled(check.questions), key=place))
    return tuple(question.card for question in (check.opener(), *chosen))


class _Check:
    """A check being put together."""

    def __init__(
        self,
        learner: Learner,
        at: datetime,
        topic: Subject,
        focus: Focus,
        taught: Taught,
        dice: Dice,
    ) -> None:
        self.learner, self.now, self.dice = learner, at.timestamp(), dice
        self.mastery, self.taught = Mastery(learner, at), taught
        self.questions: list[Question] = []
        self.asked: Counter[Topic] = Counter()
        askable: list[Topic] = []
        if topic != Subject.FRACTIONS:
            askable += (topics.times_table(n) for n in TIMES_TABLES if n in taught)
        if topic != Subject.TIMES_TABLES:
            met = [number for number in self.mastery.families_met() if number <= 12]
            wanted = [
                number for number in focus.families if 1 <= number <= question_writer.LARGEST_FAMILY
            ]
            askable += map(topics.family, sorted({*FAMILIES, *met, *wanted}))
        self.doubts = {topic: self._doubt(topic) for topic in askable}
        named = [*map(topics.times_table, focus.times_tables), *map(topics.family, focus.families)]
        self.focus = [topic for topic in named if topic in self.doubts]

    def add(self, question: Question) -> None:
        if question not in self.questions:
            self.questions.append(question)
            self.asked.update(_bears_on(question))

    def fill(self, among: Sequence[Topic], length: int) -> None:
        # Bounded, because a narrow focus can run out of different questions.
        for _ in range(5 * length if among else 0):
            if len(self.questions) >= min(length, LENGTH - 1):
                return
            question = self._write(max(self.dice.shuffled(among), key=self._need))
            # A false pair can need a table that its true twin does not.
            if not question.is_yes_or_no or is_taught(question, self.taught):
                self.add(question)

    def is_suspect(self, topic: Topic) -> bool:
        estimate = self.mastery.of(topic)
        unsettled = estimate.wrong > 0 and estimate.level == Level.NOT_ENOUGH_YET
        return unsettled and self.mastery.chance_weak(topic) >= SUSPECT

    def opener(self) -> Question:
        """Something that the child will most likely get right."""
        secure = [topic for topic in self.doubts if self.mastery.of(topic).level == Level.SECURE]
        best = max(secure or self.doubts, key=lambda topic: self.mastery.of(topic).mean)
        if not secure and HALVES in self.doubts and not self.mastery.has_met(HALVES):
            # A first check has one question a family. With two, halves can be given a level.
            best = HALVES
        (number,) = topics.numbers_in(best)
        if _is_table(best):
            easy = [question_writer.missing_factor(number, partner) for partner in TIMES_TABLES]
        else:
            values = topics.usual_values(number)
            easy = [
                question_writer.missing_numerator(value, by)
                for by in range(2, 8)
                for value in values
                if can_scale(value.as_integer_ratio(), by, self.taught)
            ]
            easy.sort(key=lambda question: question.numbers[0] > number)
        unused = [question for question in easy if question not in self.questions]
        if not unused:
            unused = [question_writer.missing_factor(number, 1)]
        return self.dice.pick(unused[:4])

    def _doubt(self, topic: Topic) -> float:
        """Greatest where a gap is likely but not yet shown, and the estimate is vague."""
        estimate = self.mastery.of(topic)
        doubt = (self.mastery.chance_weak(topic) + LEAST_CHANCE) * (estimate.high - estimate.low)
        if estimate.level == Level.NEEDS_HELP:
            return doubt * ONCE_FOUND
        if estimate.level == Level.SECURE:
            doubt += FORGOTTEN[topics.kind_of(topic)] * self.mastery.chance_forgotten(topic)
        parts = [item.topics[-1] for item in items.standing_for(topic)]
        return doubt + UNMEASURED[topics.kind_of(topic)] * fmean(
            not self._seen(part) for part in parts
        )

    def _need(self, topic: Topic) -> float:
        return self.doubts.get(topic, 0) / (1 + CROWDING * self.asked[topic])

    def _seen(self, topic: Topic) -> int:
        """Recent evidence on a fact or value, with any question just chosen counted heavily."""
        tally = self.learner.tallies.get(topic, TopicEvidence())
        lately = self.now - tally.at < LATELY
        return (round(tally.worth) if lately else 0) + 10 * self.asked[topic]

    def _write(self, topic: Topic) -> Question:
        (number,) = topics.numbers_in(topic)
        return self._on_table(number) if _is_table(topic) else self._on(number)

    def _on_table(self, table: int) -> Question:
        if self.dice.percent(COMMON_FACTORS):
            return question_writer.common_factor(
                table, self._suspect(question_writer.DECOYS), self.dice
            )
        partner = max(self.dice.shuffled(TIMES_TABLES), key=lambda n: self._use_of(table, n))
        if self.dice.percent(RECALL):
            return FindProduct(table, partner)
        return question_writer.missing_factor(table, partner)

    def _use_of(self, table: int, partner: int) -> float:
        """How much asking this fact would tell. It is in two tables, and may serve both."""
        fact = topics.fact(table, partner)
        if self.asked[fact]:
            return 0
        estimate = self.mastery.of(fact)
        needs = self._need(topics.times_table(table)), self._need(topics.times_table(partner))
        vague = estimate.high - estimate.low + (0 if self._seen(fact) else UNASKED)
        return vague * (needs[0] + PARTNER * needs[1])

    def _on(self, family: int) -> Question:
        values = self.dice.shuffled(topics.usual_values(family))
        value = min(values, key=lambda value: self._seen(topics.value(value)))
        multiplier = self._multiplier(value)
        if not self.dice.percent(YES_OR_NO):
            return question_writer.missing_numerator(value, multiplier)
        false = self.dice.percent(FALSE_PAIRS)
        lookalike = self._suspect(tuple(question_writer.LOOKALIKES)) if false else None
        return question_writer.equivalent_or_not(value, multiplier, lookalike)

    def _multiplier(self, value: Fraction) -> int:
        """Now and then one whose times table is weak, to see whether it is behind any errors."""
        multipliers = question_writer.multipliers_for(value)
        usable = [n for n in multipliers if can_scale(value.as_integer_ratio(), n, self.taught)]
        weak = [n for n in usable if self.mastery.times_table(n).level == Level.NEEDS_HELP]
        return self.dice.pick([*usable, *weak])

    def _suspect(self, among: Sequence[Misconception]) -> Misconception:
        """One of these, most often one that the child has shown signs of."""
        signs = [pattern for pattern in among if pattern in self.learner.trails]
        return self.dice.pick([*among, *signs * 3])


def _is_table(topic: Topic) -> bool:
    return topics.kind_of(topic) == "table"


def _topic_of(question: Question) -> Topic:
    return _bears_on(question)[0]


@lru_cache(maxsize=4096)
def _bears_on(question: Question) -> list[Topic]:
    """The topic that a question was written for, then any finer or further ones."""
    claim = question.claim(question.right_answers[-1])
    if isinstance(said := claim.meaning, Product | MissingFactor):
        return [*map(topics.times_table, dict.fromkeys(said.fact)), topics.fact(*said.fact)]
    if claim.times_table:
        return [topics.times_table(claim.times_table)]
    value = Fraction(*fractions_compared(said)[0])
    return [topics.family(value.denominator), topics.value(value)]


def _spread(questions: Sequence[Question]) -> list[Question]:
    """Reordered so that, where it can be helped, no two in a row are on one topic."""
    waiting, ordered = list(questions), list[Question]()
    while waiting:
        last = _topic_of(ordered[-1]) if ordered else None
        ordered.append(next((q for q in waiting if _topic_of(q) != last), waiting[0]))
        waiting.remove(ordered[-1])
    return ordered
