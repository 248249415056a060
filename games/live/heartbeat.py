"""Every few seconds: is each socket's child still signed in, and has its page missed a move?"""

import asyncio
from collections.abc import Sequence

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live import presence
from games.live.commits import committed
from games.live.consumer import PlayConsumer
from games.live.visitors import Visitor
from games.models import Seat

# Sockets take turns in slices, so that a thousand of them never hold up a move.
SLICES = 10
SECONDS_A_SLICE = presence.HEARTBEAT.total_seconds() / SLICES

_sending: dict[PlayConsumer, asyncio.Task[None]] = {}


async def beat(slice_number: int) -> None:
    consumers = [c for c in PlayConsumer.connected if c.visitor.game_id % SLICES == slice_number]
    if not consumers:
        return
    sequences = await committed(check, [consumer.visitor for consumer in consumers])
    for consumer, sequence in zip(consumers, sequences, strict=True):
        # Not awaited, and one at a time, as a stuck client may never take it.
        if consumer not in _sending:
            _sending[consumer] = asyncio.create_task(_send(consumer, sequence))


async def _send(consumer: PlayConsumer, sequence: int | None) -> None:
    try:
        await consumer.beat(sequence)
    finally:
        del _sending[consumer]


def check(visitors: Sequence[Visitor]) -> list[int | None]:
    """Each visitor's game's sequence number, or None if they have lost their session or seat."""
    sessions = set(
        Session.objects.filter(
            session_key__in=[visitor.session_key for visitor in visitors],
            expire_date__gt=timezone.now(),
        ).values_list("session_key", flat=True)
    )
    seats = Seat.objects.filter(pk__in=[visitor.seat_id for visitor in visitors], left=False)
    sequences = {
        (seat_id, sign_in_number): sequence
        for seat_id, sign_in_number, sequence in seats.values_list(
            "pk", "student__sign_in_number", "game__sequence"
        )
    }
    here = {
        visitor: sequences[key]
        for visitor in visitors
        if (key := (visitor.seat_id, visitor.sign_in_number)) in sequences
        and visitor.session_key in sessions
    }
    shared = {(v.shared_device, v.game_id) for v in here if v.shared_device}
    sharers, their_seats = presence.company(shared) if shared else ([], [])
    presence.mark_seen(
        [*sharers, *(v.student_id for v in here)], [*their_seats, *(v.seat_id for v in here)]
    )
    return [here.get(visitor) for visitor in visitors]
