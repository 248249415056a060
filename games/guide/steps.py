"""What a game writes to have a guide."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic

from django.utils.functional import Promise

from games.rules.protocol import Move, State

# The seats of a set deal.
CHILD, BOT = 0, 1


@dataclass(frozen=True, kw_only=True)
class Step(Generic[Move]):
    """One idea. It asks for a move, or else has only to be looked at."""

    says: str | Promise
    # A template in the game's `pictures/` folder.
    picture: str = ""
    # Made as the step begins, each by the first seat that is due.
    after: Sequence[Move] = ()
    asks: Move | None = None
    # The child tries first, and is pointed the way only on asking or after a miss.
    unaided: bool = False


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[State, Move]):
    deal: State
    steps: Sequence[Step[Move]]
    # What a move must share with the one that was asked for, to count as it.
    gist: Callable[[Move], Hashable]
