"""How a simulated child answers each kind of question."""

from games.questions.kinds import (
    NO,
    YES,
    FindCommonFactor,
    FindFactor,
    FindNumerator,
    FindProduct,
    JudgePair,
    Question,
)
from games.rules.dice import Dice
from games.rules.times_tables import PAD, tables_of
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild, guess
from games.simulation.thinking import (
    complete,
    knows_all,
    misconceived_factors,
    misread,
    seems_equivalent,
)


def simulated_answer(child: SimulatedChild, question: Question, dice: Dice) -> int:
    match question:
        case FindProduct():
            return _product(child, question, dice)
        case FindFactor(factor, product):
            return complete(child, factor, product, question.allowed_answers, dice)
        case FindCommonFactor():
            return _common_factor(child, question, dice)
        case FindNumerator():
            return _numerator(child, question, dice)
        case JudgePair():
            return _judgement(child, question, dice)
    raise TypeError(f"No simulated child can answer {question}.")


def _product(child: SimulatedChild, question: FindProduct, dice: Dice) -> int:
    one, other = question.numbers
    tempting = {
        Misconception.ADDS_INSTEAD: one + other,
        Misconception.REVERSED_DIGITS: misread(one * other),
        Misconception.NEIGHBOURING_FACT: one * dice.pick((other - 1, other + 1)),
    }
    if (habit := child.misconception_now(dice)) in tempting:
        return tempting[habit]
    sure = child.knows_fact(one, other) and not child.slips(dice)
    return one * (other if sure else guess(other, PAD, dice))


def _common_factor(child: SimulatedChild, question: FindCommonFactor, dice: Dice) -> int:
    numbers = question.numbers
    if child.misconception_now(dice) and (tempting := misconceived_factors(child, numbers)):
        return dice.pick(tempting)
    careful = not child.slips(dice)
    known = [f for f in question.right_answers if careful and knows_all(child, f, numbers)]
    # Failing that, any table that one of the numbers is in.
    return dice.pick(known or sorted(tables_of(question.one) | tables_of(question.other)))


def _numerator(child: SimulatedChild, question: FindNumerator, dice: Dice) -> int:
    (answer,), top = question.right_answers, question.top
    if child.misconception_now(dice) and (tempting := _tempting_tops(child, question)):
        return dice.pick(tempting)
    if not child.slips(dice) and child.knows_equivalence(*question.fractions):
        return answer
    if dice.percent(50):
        return top * guess(max(answer // top, 1), range(1, answer + 5), dice)
    return guess(answer, range(1, answer + 5), dice)


def _tempting_tops(child: SimulatedChild, question: FindNumerator) -> list[int]:
    """The wrong answers that the child's misconception would give."""
    (answer,), (top, bottom, new_bottom) = question.right_answers, question.numbers
    return [
        given
        for given in range(1, max(2 * answer, new_bottom * bottom // top) + 1)
        if given in question.allowed_answers
        and seems_equivalent(child.misconception, (top, bottom), (given, new_bottom))
        # A child who uses the wrong multiplier does not use a wild one.
        and (child.misconception != Misconception.DIFFERENT_MULTIPLIERS or given <= 2 * answer)
    ]


def _judgement(child: SimulatedChild, question: JudgePair, dice: Dice) -> int:
    one, other = (question.top, question.bottom), (question.other_top, question.other_bottom)
    if child.misconception_now(dice) and seems_equivalent(child.misconception, one, other):
        return dice.pick([YES])
    # Judging a pair means scaling the first fraction, to about the size of the second.
    by = max(round(max(other) / max(one)), 2)
    if not child.slips(dice) and child.knows_equivalence((one[0] * by, one[1] * by)):
        return question.right_answers[0]
    return dice.pick((YES, NO))
