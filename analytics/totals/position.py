"""How far through the log analytics has read.

PostgreSQL hands out ids before commit, so a move can appear after one with a higher id. Ids that
were passed over are remembered as gaps and looked for again, until no transaction could still
be holding them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Q

GAP_SECONDS = 3600
# SQLite limits how deep an expression may be.
GAPS_A_QUERY = 200


@dataclass(frozen=True)
class Gap:
    first: int
    last: int
    noticed: float


@dataclass(frozen=True)
class Position:
    last_move: int = 0
    gaps: tuple[Gap, ...] = ()

    def late(self) -> Iterator[Q]:
        """Conditions that find the moves which have appeared in a gap, lowest ids first."""
        for start in range(0, len(self.gaps), GAPS_A_QUERY):
            gaps = self.gaps[start : start + GAPS_A_QUERY]
            yield Q(*(Q(pk__range=(gap.first, gap.last)) for gap in gaps), _connector=Q.OR)

    def after(self, move_ids: Sequence[int], now: float) -> "Position":
        """The position once these moves, in ascending order, have been read."""
        last_move = max([self.last_move, *move_ids])
        gaps = []
        for gap in (*self.gaps, Gap(self.last_move + 1, last_move, now)):
            if now - gap.noticed < GAP_SECONDS:
                found = [pk for pk in move_ids if gap.first <= pk <= gap.last]
                gaps += [
                    Gap(below + 1, above - 1, gap.noticed)
                    for below, above in pairwise([gap.first - 1, *found, gap.last + 1])
                    if above - below > 1
                ]
        return Position(last_move, tuple(gaps))
