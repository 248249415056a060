"""Whole games between simulated children."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.equivalence.rules.simulated_player import equivalence_move
from games.factor_match.rules.simulated_player import factor_match_move
from games.questions.simulated_answers import quick_check_move
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Setup
from games.simulation.child import SimulatedChild

_PLAYERS: dict[str, Callable[[SimulatedChild, Any, Dice], Any]] = {
    "factor_match": factor_match_move,
    "equivalence": equivalence_move,
    "quick_check": quick_check_move,
}


@dataclass(frozen=True)
class Turn:
    """One move, what it claimed, and the state after it."""

    seat: int
    move: Any
    claims: tuple[Claim, ...]
    state: Any


def choose_move(child: SimulatedChild, rules: AnyRules, view: Any, dice: Dice) -> Any:
    """A legal move from this seat's view, whose maths is as good as the child's."""
    return _PLAYERS[rules.name](child, view, dice)


def play(rules: AnyRules, setup: Setup[Any], children: Sequence[SimulatedChild]) -> Iterator[Turn]:
    """Every move of a game with one child in each seat. The same seed gives the same game."""
    state, dice = rules.start(setup), Dice(setup.seed, "children")
    while due := rules.standing(state).due:
        seat = min(due)
        move = choose_move(children[seat], rules, rules.view(state, seat), dice)
        outcome = rules.apply(state, seat, move)
        state = outcome.state
        yield Turn(seat, move, outcome.claims, state)
