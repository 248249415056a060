"""What a board needs in order to help one child, beyond what the rules let their seat see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from games.advice import adviser
from games.engine.seats import AnyChild
from games.models import Game
from games.rules.claims import Claim
from games.rules.meanings import NoFractionsLaid, missed_a_play
from games.rules.splits import Split, best_split

# Once may be a slip, or tactics.
STUCK_AFTER = 2


@dataclass(frozen=True)
class Support:
    """Nothing here reads the database until a hint or a correction asks."""

    student: AnyChild
    game: Game
    plays_missed: int = 0

    @property
    def seems_stuck(self) -> bool:
        return self.plays_missed >= STUCK_AFTER

    @property
    def has_goal(self) -> bool:
        return bool(self.game.assignment.goal)

    def split(self, groups: int, size: int) -> Split:
        return _split(self.student, self.game.created_at, groups, size)


def plays_missed(before: int, claims: Sequence[Claim]) -> int:
    """How often a child has drawn or picked up with a play in hand, since they last made one."""
    if any(missed_a_play(claim.meaning) for claim in claims):
        return before + 1
    played = any(c.verdict.ok and not isinstance(c.meaning, NoFractionsLaid) for c in claims)
    return 0 if played else before


# A correction stays up while others move. It is asked for once in a game, and so holds still.
@lru_cache(maxsize=1024)
def _split(student: AnyChild, game_began: datetime, groups: int, size: int) -> Split:
    return best_split(groups, size, adviser().knows([student]))
