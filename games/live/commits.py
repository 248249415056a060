"""Moves that arrive together share one commit, and so one wait for the disk."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, connection, transaction

from games.engine.refusals import MoveRefused
from games.live import push
from games.live.threads import on_games_thread

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Change = Callable[[], Any]

# The first of them waits for the rest, and so does every other writer.
MOST_TOGETHER = 16

_queued: deque[tuple[Change, asyncio.Future[Any]]] = deque()
_committing: asyncio.Task[None] | None = None


async def committed(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """What `work` returns, once its writes are on disk. It must be safe to roll back and repeat."""
    global _committing
    # PostgreSQL shares its own waits, and a transaction there may lock only one game.
    if settings.DATABASE_URL:
        return await on_games_thread(work, *arguments)
    outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
    _queued.append((partial(work, *arguments), outcome))
    if _committing is None or _committing.done():
        _committing = asyncio.create_task(_commit_the_queue())
    return await outcome


async def _commit_the_queue() -> None:
    while taken := [_queued.popleft() for _ in range(min(len(_queued), MOST_TOGETHER))]:
        results, events = await on_games_thread(_commit_and_draw, [each for each, _ in taken])
        await push.deliver(events)
        for (_, outcome), result in zip(taken, results, strict=True):
            if not outcome.cancelled():
                is_error = isinstance(result, Exception)
                (outcome.set_exception if is_error else outcome.set_result)(result)
        # The sockets send first. Python runs one thread at a time, and changing over is costly.
        await asyncio.sleep(0)


def _commit_and_draw(changes: Sequence[Change]) -> tuple[list[Any], push.Events]:
    with push.collected() as events:
        return commit(changes), events


def commit(changes: Sequence[Change]) -> list[Any]:
    """What each returned or raised. If one goes wrong, each is tried again, and it fails alone."""
    try:
        with transaction.atomic():
            return [_result_or_refusal(change) for change in changes]
    except Exception as error:
        if isinstance(error, Error):
            connection.close()
        return [error] if len(changes) == 1 else [commit([change])[0] for change in changes]


def _result_or_refusal(change: Change) -> object:
    """A refusal comes before any write, so there is nothing to undo."""
    try:
        return change()
    except MoveRefused as refusal:
        return refusal
