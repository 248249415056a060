"""What a browser sends, by socket or by POST."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from games.engine.refusals import MoveRefused

MAX_BYTES = 4096

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


@dataclass(frozen=True)
class Times:
    """Milliseconds on the browser's clock, for each part of a move."""

    find: Count | None = None
    answer: Count | None = None
    recall: Count | None = None

    def within(self, seconds: float) -> "Times":
        """These times if they fit in what the server saw pass, and otherwise none."""
        total = sum(part or 0 for part in (self.find, self.answer, self.recall))
        return self if total <= seconds * 1000 else UNTIMED


UNTIMED = Times()


@dataclass(frozen=True)
class Message:
    prompt: Count
    # None says only that the child is still working on this prompt.
    move: dict[str, Any] | None
    times: Times = UNTIMED
    # With no move: the one that they have half made, and whether they asked for more time.
    draft: dict[str, Any] | None = None
    more_time: bool = False


@dataclass(frozen=True)
class WaitingMessage:
    """With no ticket it asks for a question. With one it answers that question, or skips it."""

    ticket: str | None = None
    given: Count | None = None
    # Milliseconds on the browser's clock.
    time: Count | None = None


@dataclass(frozen=True)
class _Envelope:
    waiting: WaitingMessage | None = None


def read(raw: str | bytes) -> Message | WaitingMessage:
    data = raw.encode(errors="replace") if isinstance(raw, str) else raw
    if len(data) > MAX_BYTES:
        raise MoveRefused("too_big")
    # PostgreSQL cannot store a NUL.
    if b"\\u0000" in data:
        raise MoveRefused("malformed")
    try:
        waiting = msgspec.json.decode(data, type=_Envelope).waiting
        return waiting or msgspec.json.decode(data, type=Message)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise MoveRefused("malformed") from None
