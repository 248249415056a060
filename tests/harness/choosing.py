"""What a child would do, worked out from the HTML that they were sent."""

import json
import random
import re
from base64 import urlsafe_b64decode

from games.equivalence.rules.finder import find_plays
from games.factor_match.rules.state import open_plays
from games.questions.cards import read

# The share of waiting questions that are answered wrongly, and so bring a correction.
MISTAKES = 0.2


def is_due(board: bytes) -> bool:
    return b"data-due" in board[: board.index(b">")]


def text(frame: bytes, name: bytes) -> str:
    found = re.search(rb'data-%b="([^"]*)"' % name, frame)
    return found[1].decode() if found else ""


def number(frame: bytes, name: bytes) -> int | None:
    found = re.search(rb'data-%b="(\d+)"' % name, frame)
    return int(found[1]) if found else None


def move(board: bytes) -> dict[str, object]:
    return _in_equivalence(board) if b'class="equivalence"' in board else _in_factor_match(board)


def answer(offer: bytes) -> tuple[int, dict[str, object]]:
    """The number under which the log will hold it, and the answer to a waiting question."""
    ticket, question = text(offer, b"ticket"), read(text(offer, b"card"))
    _seat, logged_as, *_ = json.loads(urlsafe_b64decode(ticket.split(":")[0] + "=="))
    dice = random.Random(ticket)
    wrongly = dice.random() < MISTAKES
    given = dice.choice(question.allowed_answers if wrongly else question.right_answers)
    return logged_as, {"ticket": ticket, "given": given}


def _in_factor_match(board: bytes) -> dict[str, object]:
    hand = [card.decode() for card in re.findall(rb'data-card="(\w+)"', board)]
    if plays := open_plays(hand, number(board, b"target"), number(board, b"named")):
        card, factor = plays[0]
        play = {"action": "play", "card": card, "factor": factor, "partner": card // factor}
        return play | {"along_with": next((c for c in hand if c in ("skip", "reverse")), None)}
    return {"action": "change", "factor": 6} if "change" in hand else {"action": "draw"}


def _in_equivalence(board: bytes) -> dict[str, object]:
    """One new string or run a turn."""
    phase, hand = text(board, b"phase"), list(map(int, text(board, b"hand").split()))
    if phase == "adding_up":
        return {"action": "total", "total": str(sum(hand))}
    if phase != "laying":
        return {"action": "ready"}
    if re.search(rb"\sdata-laid\b", board):
        return {"action": "done"}
    if play := next(find_plays(hand), None):
        fractions = [list(each) for each in play.fractions]
        return {"action": play.kind, "fractions": fractions, "pattern": play.pattern}
    return {"action": "pick_up"}
