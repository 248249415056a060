"""Moves that arrive together share one commit, and so one wait for the disk.

The rest of the sockets' work, such as waiting answers and heartbeats, joins them.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, connection, transaction

from games.engine.refusals import MoveRefused
from games.live import push
from games.live.batches import Batches, Work
from games.live.threads import on_games_thread

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


async def committed(
    work: Callable[[*Arguments], Result], *arguments: *Arguments, urgent: bool = True
) -> Result:
    """What `work` returns, once its writes are on disk. It must be safe to roll back and repeat.

    What is not `urgent` queues apart, so that a busy server keeps the cards moving.
    """
    # PostgreSQL shares its own waits, and a transaction there may lock only one game.
    if settings.DATABASE_URL:
        return await on_games_thread(work, *arguments)
    return await _batches.join(partial(work, *arguments), urgent=urgent)


async def _do_a_batch(changes: Iterable[Work]) -> list[Any]:
    """`_batches` calls this with the work that has joined it since the last batch."""

    def on_the_thread() -> tuple[list[Any], push.Events]:
        # What the writer pushes is kept, and sent from the event loop below.
        with push.collected() as boards:
            return commit(changes), boards

    results, boards = await on_games_thread(on_the_thread)
    await push.begin_sending(boards)
    return results


_batches = Batches(_do_a_batch)


def commit(changes: Iterable[Work]) -> list[Any]:
    """What each returned or raised. If one goes wrong, each is tried again, and it fails alone.

    `changes` comes from the queue one at a time, so a move can join a transaction that is open.
    """
    ahead, begun, results = iter(changes), [], []
    try:
        # The end of this block is the write to disk. The boards are drawn after it.
        with transaction.atomic():
            for change in ahead:
                begun.append(change)
                results.append(_result_or_refusal(change))
        return results
    except Exception as error:
        if isinstance(error, Error):
            connection.close()
        batch = [*begun, *ahead]
        # With none begun, the database is locked or away, and trying each would only wait again.
        if begun and len(batch) > 1:
            return [commit([change])[0] for change in batch]
        return [error] * len(batch)


def _result_or_refusal(change: Work) -> object:
    """A refusal comes before any write, so there is nothing to undo."""
    try:
        return change()
    except MoveRefused as refusal:
        return refusal
