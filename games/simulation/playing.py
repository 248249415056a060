"""Whole games between simulated children."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Setup
from games.simulation.child import SimulatedChild


@dataclass(frozen=True)
class Turn:
    """One move, what it claimed, and the state after it."""

    seat: int
    move: Any
    claims: tuple[Claim, ...]
    state: Any


def play(rules: AnyRules, setup: Setup[Any], children: Sequence[SimulatedChild]) -> Iterator[Turn]:
    """Every move of a game with one child in each seat. The same seed gives the same game."""
    state, dice = rules.start(setup), Dice(setup.seed, "children")
    while due := rules.standing(state).due:
        seat = min(due)
        move = rules.simulated_move(children[seat], rules.view(state, seat), dice)
        outcome = rules.apply(state, seat, move)
        state = outcome.state
        yield Turn(seat, move, outcome.claims, state)
