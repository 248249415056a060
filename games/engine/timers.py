"""When a bot moves: for itself, or for a child who is idle or away."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine.snapshot import Snapshot
from games.models import Seat

# Working on a move holds off the idle timer, but not for ever. Each new try starts afresh.
LONGEST_TRY = timedelta(minutes=4)
# While the server was down no child could answer, so their clocks start again with it.
STARTED_AT = timezone.now()


def away_at(seat: Seat) -> datetime:
    return max(seat.seen_at, STARTED_AT) + timedelta(seconds=settings.OFFLINE_COVER_SECONDS)


def is_here(seat: Seat, now: datetime) -> bool:
    return seat.has_child and now < away_at(seat)


def bot_moves_at(snapshot: Snapshot, seat: Seat) -> datetime | None:
    """When a bot should move for this due seat; None to wait for the child however long."""
    prompt = snapshot.prompts[seat.number]
    shortly = prompt.since + timedelta(seconds=settings.BOT_DELAY_SECONDS)
    if seat.student is None or seat.left or prompt.taken_over:
        return shortly
    if not any(is_here(other, snapshot.now) for other in snapshot.seats if other is not seat):
        return None

    when_away = max(away_at(seat), shortly)
    if seat.student.no_timers:
        return when_away
    assert snapshot.standing
    since = max(prompt.since, STARTED_AT)
    patience = timedelta(seconds=snapshot.standing.patience)
    when_idle = min(max(since, prompt.active_at or since) + patience, since + LONGEST_TRY)
    return min(when_away, when_idle)


def next_bot_move(snapshot: Snapshot) -> tuple[datetime, int] | None:
    """The time and the seat number of the next move that a bot may have to make."""
    times = ((bot_moves_at(snapshot, snapshot.seats[number]), number) for number in snapshot.due)
    return min(((when, number) for when, number in times if when), default=None)
