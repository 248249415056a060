"""Where version 1 kept `games.quick_check.rules`, for programs written against it."""

from games.questions import kinds
from games.questions.cards import read
from games.questions.kinds import LARGEST_NUMBER, NO, YES
from games.quick_check.rules import RULES, HouseRules, Move, State, View
from games.rules.claims import Claim
from games.rules.meanings import Subject as Topic
from games.rules.released import keep_modules

__all__ = [
    "LARGEST_NUMBER",
    "NO",
    "RULES",
    "YES",
    "HouseRules",
    "Move",
    "Question",
    "State",
    "Topic",
    "View",
    "read",
]


def Question(kind: str, numbers: tuple[int, ...]) -> kinds.Question:  # noqa: N802
    return next(each for each in kinds.KINDS if each.claim_kind.name == kind)(*numbers)


def right_answers(question: kinds.Question) -> tuple[int, ...]:
    return question.right_answers


def allowed_answers(question: kinds.Question) -> range:
    return question.allowed_answers


def claim(question: kinds.Question, given: int) -> Claim:
    return question.claim(given)


keep_modules(
    __name__,
    "games.quick_check.rules",
    "deck",
    "turns",
    state=[__name__, "games.quick_check.rules.state"],
    questions=[__name__],
)
