"""The Equivalence Game: strings and runs of fractions. docs/equivalence-game.md has the rules."""

from games.equivalence.rules.decks import standard_deck, wide_deck
from games.equivalence.rules.finder import Play, find_plays
from games.equivalence.rules.game import RULES, VERSIONS
from games.equivalence.rules.judging import Pattern, judge_addition, judge_run, judge_string
from games.equivalence.rules.seat_view import View, plays
from games.equivalence.rules.state import HouseRules, Move, Phase, Row, State
from games.equivalence.rules.totals import best_arrangement, best_total, judge_total

__all__ = [
    "RULES",
    "VERSIONS",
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
