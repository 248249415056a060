"""When a bot moves: for itself, or for a child who is idle or away."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.engine.seats import Seated
from games.engine.snapshot import Snapshot

# Working on a move holds off the idle timer, but not for ever. Each new try starts afresh, and so
# does asking for more time.
LONGEST_TRY = timedelta(minutes=4)
# No bot moves for a child who is at their screen until it has warned them for this long.
WARNING = timedelta(seconds=20)
STARTED_AT = timezone.now()


def is_here(seat: Seated, now: datetime) -> bool:
    return seat.has_child and now < away_at(seat.seen_at, now)


def bot_moves_at(snapshot: Snapshot, seat: Seated) -> datetime | None:
    """When a bot should move for this due seat; None to wait for the child however long."""
    prompt = snapshot.prompts[seat.number]
    shortly = prompt.since + timedelta(seconds=settings.BOT_DELAY_SECONDS)
    if not seat.has_child or prompt.taken_over:
        return shortly
    if not _keeps_others_waiting(snapshot, seat):
        return None
    when_away = max(away_at(seat.seen_at, snapshot.now), shortly)
    return min(when_away, prompt.warned_at + WARNING) if prompt.warned_at else when_away


def next_bot_move(snapshot: Snapshot) -> tuple[datetime, int] | None:
    """The time and the seat number of the next move that a bot may have to make."""
    times = ((bot_moves_at(snapshot, snapshot.seats[number]), number) for number in snapshot.due)
    return min(((when, number) for when, number in times if when), default=None)


def next_due(snapshot: Snapshot) -> datetime | None:
    """When the ticker should next look at the game, to warn a child or to move a bot."""
    seats = [snapshot.seats[number] for number in snapshot.due]
    unwarned = (seat for seat in seats if not snapshot.prompts[seat.number].warned_at)
    times = [bot_moves_at(snapshot, seat) for seat in seats]
    times += [_warn_at(snapshot, seat) for seat in unwarned]
    return min(filter(None, times), default=None)


def update_warnings(snapshot: Snapshot) -> bool:
    """Warn each child whose time is nearly up, and no other. True if that changed anything."""
    changed, due = False, snapshot.due
    for number, prompt in enumerate(snapshot.prompts):
        warn_at = _warn_at(snapshot, snapshot.seats[number]) if number in due else None
        warns = warn_at is not None and warn_at <= snapshot.now
        if warns != bool(prompt.warned_at):
            snapshot.prompts[number] = replace(prompt, warned_at=snapshot.now if warns else None)
            changed = True
    return changed


def _warn_at(snapshot: Snapshot, seat: Seated) -> datetime | None:
    """For a seat that is due."""
    prompt = snapshot.prompts[seat.number]
    if seat.left or prompt.taken_over:
        return None
    if not seat.student or seat.student.no_timers or not _keeps_others_waiting(snapshot, seat):
        return None
    # The device may still be in another child's hands, and those round it can do the nudging.
    if seat.shared_device:
        return None
    assert snapshot.standing
    began = _since_restart(max(prompt.since, prompt.extended_at or prompt.since), snapshot.now)
    patience = timedelta(seconds=snapshot.standing.patience)
    return min(max(began, prompt.active_at or began) + patience, began + LONGEST_TRY) - WARNING


def _keeps_others_waiting(snapshot: Snapshot, seat: Seated) -> bool:
    return any(is_here(other, snapshot.now) for other in snapshot.seats if other is not seat)


def away_at(seen_at: datetime, now: datetime) -> datetime:
    return _since_restart(seen_at, now) + timedelta(seconds=settings.OFFLINE_COVER_SECONDS)


def _since_restart(moment: datetime, now: datetime) -> datetime:
    """While the server was down no child could answer, so their clocks start again with it."""
    # It seems to have started in the future only if the clock has since been put back.
    return STARTED_AT if moment < STARTED_AT <= now else moment
