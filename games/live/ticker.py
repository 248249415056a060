"""Keeps time for as long as the server runs. What is due, and when, lives in the database."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from itertools import cycle

from django.db import Error
from django.utils import timezone

from games.engine import writer
from games.live import heartbeat, push
from games.live.threads import on_games_thread
from games.models import Game, Presence, Seat

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
RETRY_BROKEN_GAME = timedelta(minutes=1)

_looked_at: datetime | None = None


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    slices = cycle(range(heartbeat.SLICES))
    tasks = [
        asyncio.create_task(_every(TICK_SECONDS, _tick_due_games)),
        asyncio.create_task(
            _every(heartbeat.SECONDS_A_SLICE, lambda: heartbeat.beat(next(slices)))
        ),
    ]
    with push.through_this_loop():
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await work()
        except Error as error:
            logger.warning("The ticker could not use the database: %r", error)
            await asyncio.sleep(1)
        except Exception:
            logger.exception("The ticker failed")


async def _tick_due_games() -> None:
    # One call for each game, so that children's moves are served in between.
    for game_id in await on_games_thread(due_games):
        await on_games_thread(tick, game_id)


def due_games() -> list[int]:
    global _looked_at
    now = timezone.now()
    # The clock may also have been put back while the server was down.
    if _looked_at is None or now < _looked_at:
        _bring_back_to(now)
    _looked_at = now
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    return list(due.values_list("pk", flat=True))


def _bring_back_to(now: datetime) -> None:
    """Or no bot would move, and nobody would seem to leave, until the clock caught up."""
    Seat.objects.filter(seen_at__gt=now).update(seen_at=now)
    Presence.objects.filter(seen_at__gt=now).update(seen_at=now)
    for game_id in list(Game.objects.filter(due_at__gt=now).values_list("pk", flat=True)):
        Game.objects.filter(pk=game_id).update(due_at=now)


def tick(game_id: int) -> None:
    try:
        with suppress(Game.DoesNotExist):
            writer.tick(game_id)
    except Error:
        raise
    except Exception:
        # A fault in one game must not stop the bots in all the others.
        logger.exception("A bot could not move in game %s", game_id)
        Game.objects.filter(pk=game_id).update(due_at=timezone.now() + RETRY_BROKEN_GAME)
