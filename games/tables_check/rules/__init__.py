"""The tables check: a game for one seat, whose deck is every fact from 2 × 2 to 12 × 12."""

from games.questions.claim_kinds import PRODUCT
from games.rules.protocol import Rules
from games.tables_check.rules import paper, simulated_player, turns
from games.tables_check.rules.claim_kinds import OUT_OF_TIME, UNFINISHED
from games.tables_check.rules.state import HouseRules, Move, State, View

RULES: Rules[HouseRules, State, Move, View] = Rules(
    name="tables_check",
    version=1,
    seats=range(1, 2),
    house_rules_type=HouseRules,
    state_type=State,
    move_type=Move,
    claim_kinds=(PRODUCT, UNFINISHED),
    own_mistakes=(OUT_OF_TIME,),
    deck=lambda house_rules, focus: paper.DECK,
    check_deck=paper.check_deck,
    start=turns.start,
    apply=turns.apply,
    standing=turns.standing,
    view=turns.view,
    bot_move=simulated_player.bot_move,
    # A child is never shown as right or wrong on an answer that is not theirs.
    stand_in_move=lambda view, dice: Move("pass"),
    simulated_move=simulated_player.simulated_move,
    cards=turns.every_card,
)
VERSIONS = (RULES,)
