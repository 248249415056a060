"""Where version 1 kept `games.equivalence.rules`, for programs written against it."""

from games.equivalence.rules import *  # noqa: F403
from games.rules.released import keep_modules

keep_modules(
    __name__,
    "games.equivalence.rules",
    *("bots", "dealing", "decks", "finder", "game", "scoring", "seat_view", "state"),
    *("totals", "turns"),
    judge=["games.equivalence.rules.judging"],
)
