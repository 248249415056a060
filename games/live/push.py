"""Sending events to students' sockets, from any thread and any process.

A push may be lost, say while Redis restarts. The heartbeat notices, and the page catches up.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.urls import reverse

from classroom.languages import in_language
from games.engine import boards as board_pages
from games.engine.snapshot import Snapshot

logger = logging.getLogger(__name__)

Events = list[tuple[int, dict[str, Any]]]

_server_loop: asyncio.AbstractEventLoop | None = None
_collecting: ContextVar[Events | None] = ContextVar("collecting", default=None)
_sending: set[asyncio.Task[None]] = set()


@contextmanager
def through_this_loop() -> Iterator[None]:
    """While a server runs, hand events to its loop, so that a writer never waits for a send."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()
    try:
        yield
    finally:
        _server_loop = None


def group_of(student_id: int) -> str:
    return f"student.{student_id}"


def boards(snapshot: Snapshot) -> None:
    """Render each child's board once, and send it finished."""
    seats = [seat for seat in snapshot.seats if seat.has_child]
    event = {"type": "show.board", "game": snapshot.game.pk}
    drawn = board_pages.render_each(snapshot, seats)
    _send([(s.student_id, event | {"html": drawn[s.number]}) for s in seats if s.student_id])


def picture(snapshot: Snapshot, draw: Callable[[], str]) -> None:
    """Tell a group how much of its shared picture is filled, and not who filled it."""
    events = {}
    for language in {seat.language for seat in snapshot.seats}:
        with in_language(language):
            events[language] = {"type": "show.picture", "game": snapshot.game.pk, "html": draw()}
    _send([(seat.student_id, events[seat.language]) for seat in snapshot.seats if seat.student_id])


def call_to_game(student_ids: Iterable[int], game_id: int) -> None:
    """Bring children who are at another game over to this one."""
    event = {"type": "go.to", "game": game_id, "url": reverse("games:play", args=[game_id])}
    _send([(student_id, event) for student_id in student_ids])


def check_sessions(student_ids: Iterable[int]) -> None:
    _send([(student_id, {"type": "check.session"}) for student_id in student_ids])


@contextmanager
def collected() -> Iterator[Events]:
    """Keep this thread's events for the caller to send, and so wake the loop only once."""
    events: Events = []
    token = _collecting.set(events)
    try:
        yield events
    finally:
        _collecting.reset(token)


async def begin_sending(events: Events) -> None:
    """Without waiting for Redis, which may have hung."""
    sending = asyncio.create_task(_deliver(events))
    _sending.add(sending)
    sending.add_done_callback(_sending.discard)
    await asyncio.sleep(0)


def _send(events: Events) -> None:
    if (kept := _collecting.get()) is not None:
        kept += events
    elif _server_loop:
        asyncio.run_coroutine_threadsafe(_deliver(events), _server_loop)
    else:
        async_to_sync(_deliver)(events)


async def _deliver(events: Events) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        for student_id, event in events:
            await layer.group_send(group_of(student_id), event)
    except Exception as error:
        logger.warning("A push was lost: %r", error)
