"""The threads that serve games.

Channels would share one thread between games and everything else, and reconnect to the database
for each call.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.conf import settings
from django.db import Error, connection

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# SQLite has one writer at a time, so more threads would only queue for its lock.
_executor = ThreadPoolExecutor(4 if settings.DATABASE_URL else 1, thread_name_prefix="games")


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

    return await asyncio.get_running_loop().run_in_executor(_executor, run)
