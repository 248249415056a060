"""Which times tables a question needs, and how to ask the same thing a harder way."""

from games.questions.kinds import (
    FindCommonFactor,
    FindFactor,
    FindNumerator,
    FindProduct,
    FindQuotient,
    JudgePair,
    Question,
)
from games.rules.meanings import Pair
from games.rules.teaching_order import Taught


def is_taught(question: Question, taught: Taught) -> bool:
    """A fact is taught with either of its tables: 7 × 5 comes with the 5s."""
    match question:
        case FindProduct(one, other):
            return not taught.isdisjoint((one, other))
        case FindFactor(factor, product):
            return not taught.isdisjoint((factor, product // factor))
        case FindCommonFactor():
            return not taught.isdisjoint(question.right_answers)
        case FindNumerator() | JudgePair():
            smaller, larger = sorted(question.fractions, key=max)
            return can_scale(smaller, round(max(larger) / max(smaller)), taught)
    raise TypeError(f"Nothing says which tables {question} needs.")


def can_scale(fraction: Pair, by: int, taught: Taught) -> bool:
    """Doubling needs no table."""
    return by <= 2 or by in taught or taught.issuperset(set(fraction) - {1})


def is_on_fractions(question: Question) -> bool:
    return isinstance(question, FindNumerator | JudgePair)


def harder(question: Question) -> Question:
    """The same fact or fraction backwards, where it has such a form: dividing, or simplifying."""
    match question:
        case FindProduct(one, other):
            return FindQuotient(one, one * other)
        case FindFactor(factor, product):
            return FindQuotient(factor, product)
        case FindNumerator() if question.bottom > 1 and not question.simplifies:
            return FindNumerator(*question.fractions[1], question.bottom)
    return question
