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


def steps(game: Game) -> list[Step]:
    rules = game.rules
    setup_type: Any = Setup[rules.house_rules_type]  # type: ignore[name-defined]
    state = rules.start(from_json(game.setup, setup_type))
    found = []
    for move in game.moves.filter(waiting=False).order_by("sequence").prefetch_related("claims"):
        found.append(Step(state, move))
        state = rules.apply(state, move.seat, from_json(move.data, rules.move_type)).state
    return [*found, Step(state, None)]
