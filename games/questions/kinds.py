"""The four kinds of question, their cards, and the claim that answering one makes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial

from games.factor_match.rules import judge_call, table_factors
from games.rules.claims import Claim, Kind, Mistake, Verdict
from games.rules.protocol import BadDeck

LARGEST_NUMBER = 999
YES, NO = 1, 0
_CARD = re.compile(r"([a-z_]+)((?::[1-9][0-9]{0,2}){2,4})")


@dataclass(frozen=True)
class Question:
    """
    | card                        | asks                    |
    | `missing_factor:6:42`       | 6 × □ = 42              |
    | `common_factor:42:35`       | a times table with both |
    | `missing_numerator:3:4:24`  | 3/4 = □/24              |
    | `equivalent_or_not:2:3:4:6` | is 2/3 the same as 4/6? |
    """

    kind: Kind
    numbers: tuple[int, ...]

    @property
    def card(self) -> str:
        return ":".join([self.kind, *map(str, self.numbers)])


@lru_cache(maxsize=4096)
def read(card: str) -> Question:
    """The question on a card. Raises BadDeck unless it is one that has an answer."""
    if (parts := _CARD.fullmatch(card)) and parts[1] in tuple(Kind):
        question = Question(Kind(parts[1]), tuple(map(int, parts[2][1:].split(":"))))
        if right_answers(question):
            return question
    raise BadDeck("unknown_card", card=card)


@lru_cache(maxsize=4096)
def right_answers(question: Question) -> tuple[int, ...]:
    """Only a common factor can have more than one."""
    match question.kind, question.numbers:
        case Kind.MISSING_FACTOR, (factor, product) if factor in table_factors(product):
            return (product // factor,)
        case Kind.COMMON_FACTOR, (one, other):
            return tuple(sorted(table_factors(one) & table_factors(other)))
        case Kind.MISSING_NUMERATOR, (top, bottom, new_bottom):
            answer, remainder = divmod(top * new_bottom, bottom)
            return () if remainder or answer > LARGEST_NUMBER else (answer,)
        case Kind.EQUIVALENT_OR_NOT, (top, bottom, other_top, other_bottom):
            return (YES if top * other_bottom == other_top * bottom else NO,)
    return ()


def allowed_answers(question: Question) -> range:
    match question.kind:
        case Kind.EQUIVALENT_OR_NOT:
            return range(NO, YES + 1)
        case Kind.COMMON_FACTOR:
            return range(1, 13)
    return range(LARGEST_NUMBER + 1)


def claim(question: Question, given: int) -> Claim:
    answers = right_answers(question)
    made = partial(
        Claim, kind=question.kind, answer=str(given), expected=", ".join(map(str, answers))
    )
    if question.kind == Kind.MISSING_FACTOR:
        factor, product = question.numbers
        return made(
            verdict=Verdict(None if given in answers else Mistake.WRONG_FACT),
            question=f"{factor} × □ = {product}",
            times_table=factor,
            detail={"factor": factor, "product": product, "given": given},
        )
    if question.kind == Kind.COMMON_FACTOR:
        one, other = question.numbers
        return made(
            verdict=judge_call(one, other, given),
            question=f"{one} & {other}: ×□",
            # A wrong answer is about the table that was not found.
            times_table=given if given in answers else answers[-1],
            detail={"numbers": [one, other], "given": given},
        )

    top, bottom, *other_parts = question.numbers
    made = partial(
        made,
        verdict=Verdict(None if given in answers else Mistake.WRONG_ANSWER),
        family=Fraction(top, bottom).denominator,
    )
    if question.kind == Kind.MISSING_NUMERATOR:
        return made(
            question=f"{top}/{bottom} = □/{other_parts[0]}",
            telling=other_parts != [bottom],
            detail={"fraction": [top, bottom], "bottom": other_parts[0], "given": given},
        )
    return made(
        question=f"{top}/{bottom} = {other_parts[0]}/{other_parts[1]}?",
        answer="yes" if given == YES else "no",
        expected="yes" if YES in answers else "no",
        telling=other_parts != [top, bottom],
        detail={"fractions": [[top, bottom], other_parts], "given": given == YES},
    )
