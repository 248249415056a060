"""The threads that serve games.

Channels would share one thread between games and everything else, and reconnect to the database
for each call.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, connection

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# SQLite has one writer at a time, so more threads would only queue for its lock.
_executor = ThreadPoolExecutor(4 if settings.DATABASE_URL else 1, thread_name_prefix="games")
_idle = threading.Event()
_idle.set()
_in_hand = 0
LONGEST_WAIT_SECONDS = 0.005


async def on_games_thread(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    def run() -> Result:
        try:
            return work(*arguments)
        except Error:
            connection.close()
            raise
        finally:
            if settings.DATABASE_URL:
                # Back to the pool.
                connection.close()

    global _in_hand
    _in_hand += 1
    _idle.clear()
    try:
        return await asyncio.get_running_loop().run_in_executor(_executor, run)
    finally:
        _in_hand -= 1
        if not _in_hand:
            _idle.set()


def give_way() -> None:
    """For background work to call between small steps, outside any transaction.

    Python runs one thread at a time, and a move gives up its turn at every query. The wait is
    bounded, so that reports still advance on a server that is flat out.
    """
    _idle.wait(LONGEST_WAIT_SECONDS)
