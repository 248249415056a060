"""Waiting questions about equivalent fractions."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, permutations
from math import gcd, inf

from analytics.learning import question_writer, topics
from analytics.learning.corrections import answers_to
from analytics.learning.mastery import Level, Mastery
from analytics.learning.sitting import Answers, Sitting
from games.questions.kinds import FindNumerator, JudgePair, Question
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.waiting.offers import Offer

# Scaling by these needs little of the times tables, so a mistake is about the fraction.
MULTIPLIERS = (2, 3, 4, 5)
# How many values of a family are asked about. A hand can make several, which rules them out.
VALUES = 8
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
# The fraction just laid is asked about if its family is worth this share of the best.
FROM_PLAY = 0.4
# The shares, in percent: of questions on the focus, of yes or no, and of a stretch that simplifies.
ON_FOCUS = 50
YES_OR_NO = 10
SIMPLIFYING = 50


class FractionQuestions:
    def __init__(
        self, sitting: Sitting, surroundings: Surroundings, focus: Focus, dice: Dice
    ) -> None:
        self._sitting, self._laid, self._dice = sitting, surroundings.laid, dice
        self._mastery = Mastery(sitting.learner, sitting.at)
        self._focus = [n for n in focus.families if 1 <= n <= question_writer.LARGEST_FAMILY]
        self._families = sorted({*topics.FAMILIES, *self._focus})
        self._in_hand = {_lowest(pair) for pair in permutations(surroundings.held, 2)}
        self._shown = {pair for string in surroundings.shown_strings for pair in string}

    def allows(self, question: Question) -> bool:
        match question:
            case FindNumerator(top, bottom, new_bottom):
                other = question.right_answers[0], new_bottom
            case JudgePair(top, bottom, other_top, other_bottom):
                other = other_top, other_bottom
            case _:
                return False
        points_to_a_play = {_lowest((top, bottom)), _lowest(other)} & self._in_hand
        return not points_to_a_play and other not in self._shown

    def easy(self) -> Offer | None:
        """Something new in a family that is known, or else a right answer once more."""
        sitting = self._sitting
        means = {n: self._mastery.of(topics.family(n)).mean for n in self._families if n > 1}
        best = sorted(means, key=means.__getitem__, reverse=True)
        known = [family for family in best if means[family] >= EASY]
        if not sitting.needs_a_sure_thing:
            for family in sorted(known, key=self._doubt, reverse=True):
                if question := self._first_new(_scalings(family)):
                    return Offer(question)
        typed = [each for each in sitting.answered_rightly() if isinstance(each, FindNumerator)]
        typed.sort(key=lambda each: -sitting.questions_since(answers_to(each)))
        # All of the best family comes first, for a child who knows no other.
        simplest = [*_scalings(best[0]), *(q for n in best[1:] for q in _scalings(n)[:SIMPLEST])]
        for question in filter(self.allows, chain(typed, self._only_new(simplest), simplest)):
            if not sitting.is_too_soon(answers := answers_to(question)):
                return Offer(question, again=not self._is_new(answers))
        return None

    def most_informative(self) -> Offer | None:
        doubts = {family: self._doubt(family) for family in self._families}
        ranked = sorted(doubts, key=doubts.__getitem__, reverse=True)
        if self._focus and self._dice.percent(ON_FOCUS):
            ranked.sort(key=lambda family: family not in self._focus)
        elif question := self._first_new(self._on_the_laid(doubts)):
            return Offer(question, from_play=True)
        for family in ranked:
            if question := self._first_new(self._on(family)):
                return Offer(question)
        return None

    def _doubt(self, family: int) -> float:
        """Greatest where a gap is likely but not yet shown, and the estimate is vague."""
        topic = topics.family(family)
        estimate = self._mastery.of(topic)
        doubt = (self._mastery.chance_weak(topic) + LEAST_CHANCE) * (estimate.high - estimate.low)
        forgotten = FORGOTTEN * self._mastery.chance_forgotten(topic)
        unmeasured = UNMEASURED / (1 + estimate.evidence) ** 2
        return doubt * SETTLED.get(estimate.level, 1.0) + unmeasured + forgotten

    def _on_the_laid(self, doubts: dict[int, float]) -> Iterator[FindNumerator]:
        worthwhile = FROM_PLAY * max(doubts.values())
        for top, bottom in reversed(self._laid):
            family = _lowest((top, bottom))[1]
            if top != bottom and doubts.get(family, 0) >= worthwhile:
                bottoms = [family * by for by in MULTIPLIERS if family * by > bottom]
                yield from (FindNumerator(top, bottom, n) for n in bottoms if n % bottom == 0)

    def _on(self, family: int) -> Iterator[Question]:
        scalings = _scalings(family)
        start = self._dice.below(max(sum(each.top < family for each in scalings), SIMPLEST))
        judged = self._dice.percent(YES_OR_NO)
        simplifying = self._sitting.needs_a_stretch and self._dice.percent(SIMPLIFYING)
        # A stride, so that one value does not come up several times running.
        for question in (*scalings[start::3], *scalings):
            top, bottom, new_bottom = question.numbers
            if judged:
                lookalike = self._dice.pick((None, None, *question_writer.LOOKALIKES))
                value, by = Fraction(top, bottom), new_bottom // bottom
                yield question_writer.equivalent_or_not(value, by, lookalike)
            elif simplifying:
                yield FindNumerator(question.right_answers[0], new_bottom, bottom)
            else:
                yield question

    def _first_new(self, questions: Iterable[Question]) -> Question | None:
        return next(self._only_new(filter(self.allows, questions)), None)

    def _only_new(self, questions: Iterable[Question]) -> Iterator[Question]:
        return (question for question in questions if self._is_new(answers_to(question)))

    def _is_new(self, answers: Answers) -> bool:
        """There are fractions enough for none to be evidence twice in a sitting."""
        return self._sitting.questions_since(answers) == inf and self._sitting.is_fresh(answers)


def _lowest(fraction: Pair) -> Pair:
    top, bottom = fraction
    common = gcd(top, bottom)
    return top // common, bottom // common


@cache
def _scalings(family: int) -> tuple[FindNumerator, ...]:
    """A family's questions, with values under 1 first, and then the smallest numbers."""
    tops = [top for top in range(1, 4 * family + VALUES) if gcd(top, family) == 1 and top != family]
    pairs = [(top, by) for top in tops[:VALUES] for by in MULTIPLIERS if top <= max(family, 12)]
    pairs.sort(key=lambda pair: (pair[0] > family, max(pair[0], family) * pair[1]))
    return tuple(FindNumerator(top, family, family * by) for top, by in pairs)
