"""What a child's page is told about their waiting question."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine.parts import part
from games.engine.support import Support
from games.waiting.group_picture import GroupPicture
from games.waiting.offers import Asked, Offer


@dataclass(frozen=True)
class Reply:
    state: ClassVar[str]
    picture: GroupPicture

    def as_html(self) -> str:
        return render_to_string("games/waiting/reply.html", {"reply": self}).strip()


@dataclass(frozen=True)
class Closed(Reply):
    """It is their turn, or the game is paused or over. Ask again after the next board."""

    state = "closed"


@dataclass(frozen=True)
class Resting(Reply):
    state = "resting"
    seconds: float

    @property
    def milliseconds(self) -> int:
        return ceil(1000 * self.seconds)


@dataclass(frozen=True)
class Offered(Reply):
    state = "offered"
    offer: Offer
    ticket: str

    @property
    def question(self) -> SafeString:
        return part("games/questions/question.html", offer=self.offer, question=self.offer.question)


@dataclass(frozen=True)
class Answered(Resting):
    """It says how long to rest, which saves the page from asking."""

    state = "answered"
    asked: Asked
    support: Support

    @property
    def verdict(self) -> str:
        if self.asked.given is None:
            return "skipped"
        return "right" if self.asked.right else "wrong"
