"""How reports shape play: games asks, and analytics answers in plain values."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from classroom.models import Student
from games.rules.protocol import Deck, Focus


class Adviser(Protocol):
    def needs(self, student: Student) -> Focus:
        """What this child most needs to practise; empty when too little is known."""

    def levels(self, students: Sequence[Student]) -> dict[int, float]:
        """A number for each student's id, higher for stronger, to seat like with like."""

    def questions(self, student: Student, house_rules: object, focus: Focus) -> Deck:
        """The cards of this child's next quick check."""


def adviser() -> Adviser:
    found: Adviser = import_string(settings.GAMES_ADVISER)()
    return found
