"""Where version 1 kept `games.factor_match.rules`, for programs written against it."""

from games.factor_match.rules import *  # noqa: F403
from games.rules.released import keep_modules

keep_modules(
    __name__,
    "games.factor_match.rules",
    *("bots", "cards", "claims", "dealing", "focus", "state", "turns"),
    judging=["games.rules.times_tables", "games.factor_match.rules.judging"],
    views=["games.factor_match.rules.seat_view"],
)
