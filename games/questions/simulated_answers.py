"""A simulated child in a quick check."""

from analytics.learning.patterns import Misconception
from games.equivalence.rules.simulated_player import seems_equivalent
from games.factor_match.rules import table_factors
from games.factor_match.rules.simulated_player import complete, knows_all, misconceived_factors
from games.questions.kinds import NO, YES, allowed_answers, right_answers
from games.quick_check.rules import Move, Question, View
from games.rules.claims import Kind
from games.rules.dice import Dice
from games.simulation.child import SimulatedChild, guess


def quick_check_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    if view.question is None:
        return Move("pass")
    return Move("answer", _answer(child, view.question, dice))


def _answer(child: SimulatedChild, question: Question, dice: Dice) -> int:
    first, second, *rest = question.numbers
    if question.kind == Kind.MISSING_FACTOR:
        return complete(child, first, second, allowed_answers(question), dice)
    if child.misconception_now(dice) and (tempting := _tempting(child, question)):
        return dice.pick(tempting)
    answers = right_answers(question)
    careful = not child.slips(dice)
    if question.kind == Kind.COMMON_FACTOR:
        known = [f for f in answers if careful and knows_all(child, f, question.numbers)]
        # Failing that, any table that one of the numbers is in.
        return dice.pick(known or sorted(table_factors(first) | table_factors(second)))
    (answer,) = answers
    if question.kind == Kind.MISSING_NUMERATOR:
        if careful and child.knows_equivalence((answer, rest[0])):
            return answer
        if dice.percent(50):
            return first * guess(max(answer // first, 1), range(1, answer + 5), dice)
        return guess(answer, range(1, answer + 5), dice)
    # Judging a pair means scaling the first fraction, to about the size of the second.
    multiplier = max(round(max(rest) / max(first, second)), 2)
    if careful and child.knows_equivalence((first * multiplier, second * multiplier)):
        return answer
    return dice.pick((YES, NO))


def _tempting(child: SimulatedChild, question: Question) -> list[int]:
    """The wrong answers that the child's misconception would give."""
    first, second, *rest = question.numbers
    if question.kind == Kind.COMMON_FACTOR:
        return misconceived_factors(child, question.numbers)
    if question.kind == Kind.EQUIVALENT_OR_NOT:
        fooled = seems_equivalent(child.misconception, (first, second), (rest[0], rest[1]))
        return [YES] if fooled else []
    (answer,) = right_answers(question)
    return [
        top
        for top in range(1, max(2 * answer, rest[0] * second // first) + 1)
        if top in allowed_answers(question)
        and seems_equivalent(child.misconception, (first, second), (top, rest[0]))
        # A child who uses the wrong multiplier does not use a wild one.
        and (child.misconception != Misconception.DIFFERENT_MULTIPLIERS or top <= 2 * answer)
    ]
