"""Waiting questions about equivalent fractions."""

from collections.abc import Iterable, Iterator
from itertools import chain, permutations
from math import inf

from analytics.learning import fraction_forms, question_writer, topics
from analytics.learning.corrections import answers_to
from analytics.learning.fraction_forms import lowest, scalings
from analytics.learning.mastery import Level, Mastery
from analytics.learning.sitting import Answers, Sitting
from games.questions.difficulty import is_taught
from games.questions.kinds import FindNumerator, JudgePair, Question
from games.rules.dice import Dice
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.waiting.offers import Offer

# The least share known that makes a family an easy one, and how many of its questions are simple.
EASY = 0.85
SIMPLEST = 4
# A settled family is still asked about now and then, and one with no answers is asked about soon.
LEAST_CHANCE = 0.03
UNMEASURED = 0.3
# How much the chance of a lapse adds to the doubt.
FORGOTTEN = 0.3
# How much a family still matters once it has a level.
SETTLED = {Level.NEEDS_HELP: 0.3, Level.SECURE: 0.5}
# A fraction on the table is given to complete if its family is worth this share of the best.
FROM_PLAY = 0.4
# No question is asked more often than this in a sitting.
MOST_TIMES = 3
# The greatest share that are yes or no, which can be guessed.
YES_OR_NO = 0.18
# The shares, in percent: of questions on the focus, and that simplify, usually and in a stretch.
ON_FOCUS = 50
SIMPLIFYING, SIMPLIFYING_IN_A_STRETCH = 20, 50


class FractionQuestions:
    def __init__(
        self, sitting: Sitting, surroundings: Surroundings, focus: Focus, dice: Dice
    ) -> None:
        self._sitting, self._dice = sitting, dice
        self._mastery = Mastery(sitting.learner, sitting.at)
        self._focus = [n for n in focus.families if 1 <= n <= question_writer.LARGEST_FAMILY]
        self._families = sorted({*topics.FAMILIES, *self._focus})
        self._in_hand = {lowest(pair) for pair in permutations(surroundings.held, 2)}
        self._shown = {pair for string in surroundings.shown_strings for pair in string}
        newest_first = reversed([*chain(*surroundings.shown_strings), *surroundings.laid])
        self._on_the_table = list(dict.fromkeys(newest_first))
        asked = sitting.times_asked
        judged = sum(times for question, times in asked.items() if question.is_yes_or_no)
        self._has_room_for_bolt = judged + 1 <= YES_OR_NO * (asked.total() + 1)

    def allows(self, question: Question) -> bool:
        match question:
            case FindNumerator(top, bottom, new_bottom):
                other = question.right_answers[0], new_bottom
            case JudgePair(top, bottom, other_top, other_bottom):
                other = other_top, other_bottom
            case _:
                return False
        points_to_a_play = {lowest((top, bottom)), lowest(other)} & self._in_hand
        worn_out = self._sitting.times_asked[question] >= MOST_TIMES
        too_hard = not is_taught(question, self._sitting.taught)
        return not (points_to_a_play or worn_out or too_hard or other in self._shown)

    def easy(self) -> Offer | None:
        """Something new in a family that is known, or else a right answer once more."""
        sitting = self._sitting
        means = {n: self._mastery.of(topics.family(n)).mean for n in self._families if n > 1}
        best = sorted(means, key=means.__getitem__, reverse=True)
        known = [family for family in best if means[family] >= EASY]
        if not sitting.needs_a_sure_thing:
            known.sort(key=self._doubt, reverse=True)
            if question := self._first_new(self._from_the_table(known)):
                return Offer(question, from_play=True)
            usual = (each for n in known for each in scalings(n) if each.top < each.bottom)
            if question := self._first_new(usual):
                return Offer(question)
        # All of the best family comes first, for a child who knows no other.
        simplest = [*scalings(best[0]), *(q for n in best[1:] for q in scalings(n)[:SIMPLEST])]
        questions = chain(self._once_more(), self._only_new(simplest), simplest)
        for question in filter(self.allows, questions):
            if not sitting.is_too_soon(answers := answers_to(question)):
                return Offer(question, again=not self._is_new(answers))
        return None

    def most_informative(self) -> Offer | None:
        doubts = {family: self._doubt(family) for family in self._families}
        ranked = sorted(doubts, key=doubts.__getitem__, reverse=True)
        # By lot, so that Bolt keeps no rhythm.
        by_bolt = self._has_room_for_bolt and self._dice.percent(50)
        # His claims say little whatever they are about, so any fraction on the table will do.
        least = 0 if by_bolt else FROM_PLAY * doubts[ranked[0]]
        if self._focus and self._dice.percent(ON_FOCUS):
            ranked.sort(key=lambda family: family not in self._focus)
            on_the_table = self._from_the_table(self._focus)
        else:
            on_the_table = self._from_the_table(n for n in ranked if doubts[n] >= least)
        for from_play, typed in ((True, on_the_table), (False, chain(*map(self._on, ranked)))):
            claims = (fraction_forms.bolts_claim(each, self._dice) for each in typed)
            if question := self._first_new(claims if by_bolt else typed):
                return Offer(question, from_play=from_play)
        return None

    def _once_more(self) -> Iterator[Question]:
        """What the child has always got right, longest ago first, in its least used form."""
        sitting = self._sitting
        right = dict.fromkeys(sitting.answered_rightly())
        missed = {answers_to(each) for each in sitting.times_asked if each not in right}
        typed = [q for q in right if isinstance(q, FindNumerator) and answers_to(q) not in missed]
        for question in sorted(typed, key=lambda each: -sitting.questions_since(answers_to(each))):
            forms: list[Question] = [question]
            if question.bottom > 1:
                forms.append(fraction_forms.backwards(question))
            if self._has_room_for_bolt:
                smaller, larger = sorted(question.fractions)
                forms.append(JudgePair(*smaller, *larger))
            yield from sorted(forms, key=sitting.times_asked.__getitem__)

    def _doubt(self, family: int) -> float:
        """Greatest where a gap is likely but not yet shown, and the estimate is vague."""
        topic = topics.family(family)
        estimate = self._mastery.of(topic)
        doubt = (self._mastery.chance_weak(topic) + LEAST_CHANCE) * (estimate.high - estimate.low)
        forgotten = FORGOTTEN * self._mastery.chance_forgotten(topic)
        unmeasured = UNMEASURED / (1 + estimate.evidence) ** 2
        return doubt * SETTLED.get(estimate.level, 1.0) + unmeasured + forgotten

    def _from_the_table(self, families: Iterable[int]) -> Iterator[FindNumerator]:
        for family in families:
            for fraction in self._on_the_table:
                if lowest(fraction)[1] == family:
                    yield from fraction_forms.starting_from(fraction)

    def _on(self, family: int) -> Iterator[FindNumerator]:
        questions = scalings(family)
        usual = [each for each in questions if each.top < family] or questions[:SIMPLEST]
        start = self._dice.below(len(usual))
        share = SIMPLIFYING_IN_A_STRETCH if self._sitting.needs_a_stretch else SIMPLIFYING
        simplifying = family > 1 and self._dice.percent(share)
        # Only wholes and halves have too few values under 1 to do without the top-heavy ones.
        rest = questions if family <= 2 else usual
        # A stride, so that one value does not come up several times running.
        for question in (*usual[start::3], *rest):
            yield fraction_forms.backwards(question) if simplifying else question

    def _first_new(self, questions: Iterable[Question]) -> Question | None:
        return next(self._only_new(filter(self.allows, questions)), None)

    def _only_new(self, questions: Iterable[Question]) -> Iterator[Question]:
        return (question for question in questions if self._is_new(answers_to(question)))

    def _is_new(self, answers: Answers) -> bool:
        """There are fractions enough for none to be evidence twice in a sitting."""
        return self._sitting.questions_since(answers) == inf and self._sitting.is_fresh(answers)
