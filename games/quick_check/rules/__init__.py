"""The quick check: a game for one seat, whose deck is its questions."""

from games.questions.kinds import Question
from games.quick_check.rules.deck import SEATS, check_deck, deck
from games.quick_check.rules.state import HouseRules, Move, State, Topic, View
from games.quick_check.rules.turns import (
    apply,
    bot_move,
    every_card,
    stand_in_move,
    standing,
    start,
    view,
)
from games.rules.protocol import Rules

__all__ = ["RULES", "HouseRules", "Move", "Question", "State", "Topic", "View"]

RULES: Rules[HouseRules, State, Move, View] = Rules(
    name="quick_check",
    version=1,
    seats=SEATS,
    house_rules_type=HouseRules,
    state_type=State,
    move_type=Move,
    deck=deck,
    check_deck=check_deck,
    start=start,
    apply=apply,
    standing=standing,
    view=view,
    bot_move=bot_move,
    stand_in_move=stand_in_move,
    cards=every_card,
)
