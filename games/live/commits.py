"""Moves that arrive together share one commit, and so one wait for the disk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, connection, transaction

from games.engine.refusals import MoveRefused
from games.live.threads import on_games_thread

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# The first of them waits for the rest, and so does every other writer.
MOST_TOGETHER = 16


@dataclass(frozen=True)
class Change:
    work: Callable[[], Any]
    outcome: Future[Any] = field(default_factory=Future)


_queued: deque[Change] = deque()


async def committed(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """What `work` returns, once its writes are on disk. It must be safe to roll back and repeat."""
    # PostgreSQL shares its own waits, and a transaction there may lock only one game.
    if settings.DATABASE_URL:
        return await on_games_thread(work, *arguments)
    change = Change(lambda: work(*arguments))
    _queued.append(change)
    # There is one thread, so by the end of this call it or an earlier one has taken the change.
    await on_games_thread(_commit_the_next)
    result: Result = change.outcome.result()
    return result


def _commit_the_next() -> None:
    if changes := [_queued.popleft() for _ in range(min(len(_queued), MOST_TOGETHER))]:
        commit(changes)


def commit(changes: list[Change]) -> None:
    """If anything goes wrong, each is tried again alone, so that a bad one fails alone."""
    try:
        with transaction.atomic():
            results = [_result_or_refusal(change) for change in changes]
    except Exception as error:
        if isinstance(error, Error):
            connection.close()
        if len(changes) == 1:
            changes[0].outcome.set_exception(error)
        else:
            for change in changes:
                commit([change])
        return
    for change, result in zip(changes, results, strict=True):
        if isinstance(result, MoveRefused):
            change.outcome.set_exception(result)
        else:
            change.outcome.set_result(result)


def _result_or_refusal(change: Change) -> object:
    """A refusal has undone its own part already."""
    try:
        return change.work()
    except MoveRefused as refusal:
        return refusal
