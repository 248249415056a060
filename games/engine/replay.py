"""Playing a game again from its set-up and its log."""

from dataclasses import dataclass
from typing import Any

from games.engine.stored import from_json
from games.models import Game, Move
from games.rules.protocol import Setup


@dataclass(frozen=True)
class Step:
    """A state, and the move that was made from it. The last step has no move."""

    state: Any
    move: Move | None


def steps(game: Game, *, for_showing: bool = False) -> list[Step]:
    """`for_showing` marks each stand-in's move as one, which the first release did not store."""
    rules = game.rules
    setup_type: Any = Setup[rules.house_rules_type]  # type: ignore[name-defined]
    state = rules.start(from_json(game.setup, setup_type))
    found = []
    for move in game.moves.filter(waiting=False).order_by("sequence").prefetch_related("claims"):
        found.append(Step(state, move))
        mark = {"stood_in": True} if for_showing and move.actor == Move.Actor.STAND_IN else {}
        state = rules.apply(state, move.seat, from_json(move.data | mark, rules.move_type)).state
    return [*found, Step(state, None)]
