"""How reports shape play: games asks, and analytics answers in plain values."""

from collections.abc import Sequence
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.seats import AnyChild
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus
from games.rules.splits import Chance
from games.rules.surroundings import Surroundings
from games.rules.teaching_order import Taught
from games.waiting.offers import Asked, Offer


class Adviser(Protocol):
    def needs(self, student: AnyChild, taught: Taught) -> Focus:
        """What this child most needs to practise; empty when too little is known."""

    def levels(self, students: Sequence[AnyChild]) -> dict[int, float]:
        """A number for each student's id, higher for stronger, to seat like with like."""

    def knows(self, students: Sequence[AnyChild]) -> Chance:
        """How likely each fact is to be known by one of these children, for a correction."""

    def questions(
        self, student: AnyChild, house_rules: object, focus: Focus, taught: Taught
    ) -> Deck:
        """The cards of this child's next quick check."""

    def waiting_question(
        self,
        student: AnyChild,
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
