"""The Equivalence Game as the engine sees it."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from games.equivalence.rules import bots, dealing, decks, scoring, seat_view, turns
from games.equivalence.rules.claim_kinds import CLAIM_KINDS
from games.equivalence.rules.simulated_player import simulated_move
from games.equivalence.rules.state import SEATS, HouseRules, Move, Phase, State
from games.rules.protocol import IDLE_SECONDS, IllegalMove, Outcome, Rules, Standing

# Long enough to read the results, short enough that nobody holds up the next round.
RESULTS_SECONDS = 40

_ACTIONS: dict[tuple[Phase, str], Callable[[State, int, Move], Outcome[State]]] = {
    (Phase.LAYING, "string"): turns.lay_string,
    (Phase.LAYING, "run"): turns.lay_run,
    (Phase.LAYING, "add"): turns.add,
    (Phase.LAYING, "done"): turns.finish,
    (Phase.LAYING, "pick_up"): turns.pick_up,
    (Phase.LAYING, "hint"): turns.ask_for_a_hint,
    (Phase.ADDING_UP, "total"): scoring.state_total,
    (Phase.ADDING_UP, "no_total"): scoring.give_no_total,
    (Phase.ADDING_UP, "unfinished"): scoring.leave_unfinished,
    (Phase.CHALLENGING, "challenge"): scoring.challenge,
    (Phase.CHALLENGING, "ready"): scoring.be_ready,
    (Phase.RESULTS, "ready"): scoring.be_ready,
}


def apply(state: State, seat: int, move: Move) -> Outcome[State]:
    if seat not in state.due:
        raise IllegalMove("not_your_turn")
    action = _ACTIONS.get((state.phase, move.action))
    if action is None:
        raise IllegalMove("not_now")
    return action(state, seat, move)


def standing(state: State) -> Standing:
    totals = state.totals if state.phase == Phase.OVER else ()
    return Standing(
        due=frozenset(state.due),
        turn=state.turn,
        first_seat=state.first_seat,
        cards_left=tuple(map(len, state.hands)),
        wrong_tries=tuple(state.wrong_tries if seat in state.due else 0 for seat in state.seats),
        winners=tuple(seat for seat, total in enumerate(totals) if total == min(totals)),
        patience=RESULTS_SECONDS if state.phase == Phase.RESULTS else IDLE_SECONDS,
    )


def cards(state: State) -> Counter[str]:
    laid = (card for row in state.rows for pair in row.fractions for card in pair)
    return Counter(map(str, chain(state.pile, laid, *state.hands)))


RULES = Rules(
    name="equivalence",
    version=1,
    seats=SEATS,
    house_rules_type=HouseRules,
    state_type=State,
    move_type=Move,
    claim_kinds=CLAIM_KINDS,
    deck=decks.deck,
    check_deck=decks.check_deck,
    start=dealing.start,
    apply=apply,
    standing=standing,
    view=seat_view.view,
    bot_move=bots.bot_move,
    stand_in_move=bots.stand_in_move,
    move_from_draft=bots.move_from_draft,
    simulated_move=simulated_move,
    cards=cards,
    surroundings=seat_view.surroundings,
)
VERSIONS = (RULES,)
