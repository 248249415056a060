"""Factor Match: play a card that shares a times table with the target, and call the factor."""

from games.factor_match.rules.bots import bot_move, stand_in_move
from games.factor_match.rules.cards import SEATS, Card, check_deck, standard_deck
from games.factor_match.rules.claim_kinds import CLAIM_KINDS
from games.factor_match.rules.dealing import start
from games.factor_match.rules.focus import deck
from games.factor_match.rules.judging import judge_call, judge_change
from games.factor_match.rules.seat_view import View, surroundings, view
from games.factor_match.rules.simulated_player import simulated_move
from games.factor_match.rules.state import HouseRules, Move, State, every_card, standing
from games.factor_match.rules.turns import apply
from games.rules.protocol import Rules
from games.rules.times_tables import table_factors

__all__ = [
    "RULES",
    "VERSIONS",
    "Card",
    "HouseRules",
    "Move",
    "State",
    "View",
    "judge_call",
    "judge_change",
    "standard_deck",
    "table_factors",
]

RULES: Rules[HouseRules, State, Move, View] = Rules(
    name="factor_match",
    version=1,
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
    surroundings=surroundings,
)
VERSIONS = (RULES,)
