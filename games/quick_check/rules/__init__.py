"""The quick check: a game for one seat, whose deck is its questions."""

from dataclasses import replace

from games.questions.kinds import CLAIM_KINDS
from games.quick_check.rules.deck import SEATS, check_deck, deck
from games.quick_check.rules.state import HouseRules, Move, State, View
from games.quick_check.rules.turns import (
    apply,
    apply_as_planned,
    bot_move,
    every_card,
    simulated_move,
    stand_in_move,
    standing,
    start,
    view,
)
from games.rules.protocol import Rules

__all__ = ["RULES", "VERSIONS", "HouseRules", "Move", "State", "View"]

RULES: Rules[HouseRules, State, Move, View] = Rules(
    name="quick_check",
    version=2,
    seats=SEATS,
    house_rules_type=HouseRules,
    state_type=State,
    move_type=Move,
    claim_kinds=CLAIM_KINDS,
    deck=deck,
    check_deck=check_deck,
    start=start,
    apply=apply,
    standing=standing,
    view=view,
    bot_move=bot_move,
    stand_in_move=stand_in_move,
    simulated_move=simulated_move,
    cards=every_card,
)
# Version 1 neither eased nor stretched.
VERSIONS = (replace(RULES, version=1, apply=apply_as_planned), RULES)
