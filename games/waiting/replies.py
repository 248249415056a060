"""What a child's page is told about their waiting question."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine.parts import draw, filled, part
from games.engine.support import Support
from games.waiting.group_picture import GroupPicture
from games.waiting.offers import Asked, Offer


@dataclass(frozen=True)
class Reply:
    state: ClassVar[str]
    picture: GroupPicture

    def as_html(self) -> str:
        blanks = {"pieces": self.picture.pieces, "picture": self.picture.as_html(), **self.blanks()}
        facts = {"state": self.state, "verdict": self.verdict}
        return filled("games/waiting/reply.html", get_language(), blanks, **facts)

    def blanks(self) -> dict[str, Hashable]:
        return {}

    @property
    def verdict(self) -> str:
        return ""


@dataclass(frozen=True)
class Closed(Reply):
    """It is their turn, or the game is paused or over. Ask again after the next board."""

    state = "closed"


@dataclass(frozen=True)
class Resting(Reply):
    state = "resting"
    seconds: float

    def blanks(self) -> dict[str, Hashable]:
        return {"milliseconds": ceil(1000 * self.seconds)}


@dataclass(frozen=True)
class Offered(Reply):
    state = "offered"
    offer: Offer
    ticket: str

    def blanks(self) -> dict[str, Hashable]:
        offer, question = self.offer, self.offer.question
        drawn = part(
            "games/questions/question.html", get_language(), offer=offer, question=question
        )
        return {"ticket": self.ticket, "card": question.card, "question": drawn}


@dataclass(frozen=True)
class Answered(Resting):
    """It says how long to rest, which saves the page from asking."""

    state = "answered"
    asked: Asked
    support: Support

    def blanks(self) -> dict[str, Hashable]:
        correction = self._correction() if self.verdict == "wrong" else ""
        return super().blanks() | {"card": self.asked.question.card, "correction": correction}

    @property
    def verdict(self) -> str:
        if self.asked.given is None:
            return "skipped"
        return "right" if self.asked.right else "wrong"

    def _correction(self) -> SafeString:
        context = {"last": self.asked, "support": self.support}
        return draw("games/questions/correction.html", context)
