"""The child's own claims, kept to back up whatever is said about them."""

from collections.abc import Sequence
from datetime import datetime

from analytics.learning.beliefs import DAY
from analytics.learning.record import Sighting

KEPT = 8
STALE_AFTER = 90 * DAY
FEWEST_MATCHES = 3
FEWEST_ITEMS = 2


def fresh(sightings: Sequence[Sighting], at: datetime) -> list[Sighting]:
    """The recent ones, newest first; none at all unless they are enough to show a teacher."""
    recent = [seen for seen in reversed(sightings) if at.timestamp() - seen.at <= STALE_AFTER]
    varied = len({seen.item for seen in recent}) >= FEWEST_ITEMS
    return recent if len(recent) >= FEWEST_MATCHES and varied else []
