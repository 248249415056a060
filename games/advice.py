"""How reports shape play: games asks, and analytics answers in plain values."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from classroom.models import Student
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus
from games.rules.splits import Chance
from games.rules.surroundings import Surroundings
from games.rules.teaching_order import Taught
from games.waiting.offers import Asked, Offer


class Adviser(Protocol):
    def needs(self, student: Student, taught: Taught) -> Focus:
        """What this child most needs to practise; empty when too little is known."""

    def levels(self, students: Sequence[Student]) -> dict[int, float]:
        """A number for each student's id, higher for stronger, to seat like with like."""

    def knows(self, students: Sequence[Student]) -> Chance:
        """How likely each fact is to be known by one of these children, for a correction."""

    def questions(
        self, student: Student, house_rules: object, focus: Focus, taught: Taught
    ) -> Deck:
        """The cards of this child's next quick check."""

    def waiting_question(
        self,
        student: Student,
        surroundings: Surroundings,
        history: Sequence[Asked],
        focus: Focus,
        dice: Dice,
        taught: Taught,
    ) -> Offer | None:
        """What to ask this child now, knowing every answer that they have given so far."""


def adviser() -> Adviser:
    found: Adviser = import_string(settings.GAMES_ADVISER)()
    return found
