"""The Equivalence Game: strings and runs of fractions. docs/equivalence-game.md has the rules."""

from games.rules.equivalence.decks import standard_deck, wide_deck
from games.rules.equivalence.finder import Play, find_plays
from games.rules.equivalence.game import RULES
from games.rules.equivalence.judge import Pattern, judge_addition, judge_run, judge_string
from games.rules.equivalence.seat_view import View, plays
from games.rules.equivalence.state import HouseRules, Move, Phase, Row, State
from games.rules.equivalence.totals import best_arrangement, best_total, judge_total

__all__ = [
    "RULES",
    "HouseRules",
    "Move",
    "Pattern",
    "Phase",
    "Play",
    "Row",
    "State",
    "View",
    "best_arrangement",
    "best_total",
    "find_plays",
    "judge_addition",
    "judge_run",
    "judge_string",
    "judge_total",
    "plays",
    "standard_deck",
    "wide_deck",
]
