"""Runs Celery tasks: on a worker when there is a broker, and otherwise on threads of our own."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

DATABASE_AWAY = (InterfaceError, OperationalError)
# An outage is mentioned once it has lasted this long, and then only once.
BRIEF_OUTAGE_SECONDS = 30
STOP_WITHIN_SECONDS = 5

# Python runs one thread at a time, so a long task works in slices this short...
SLICE_SECONDS = 0.0005
# ...and between them waits, up to a limit, for the server's other threads to fall quiet.
LISTEN_SECONDS = 0.0001
LONGEST_WAIT_SECONDS = 0.01

_away_since: dict[str, float] = {}


class Stopping(BaseException):
    """The server is stopping. It is no error, so `except Exception` lets it by."""


class Runner(threading.Thread):
    """Repeats one task. Each has its own thread, so a long task never delays another."""

    def __init__(self, name: str, task: Callable[[], object], seconds: float) -> None:
        super().__init__(name=name, daemon=True)
        self.task = task
        self.seconds = seconds
        self.stopping = threading.Event()
        self.slice_ends = 0.0

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                with suppress(Stopping):
                    self.task()
            except Exception:
                logger.exception("The task %r failed", self.name)
            if settings.DATABASE_URL:
                # Back to the pool, which replaces a connection that has died.
                connection.close()
            self.stopping.wait(self.seconds)
        connection.close()


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """With no broker, run each task in the beat schedule now, and then at its interval."""
    schedule: dict[str, Any] = {} if settings.CELERY_BROKER_URL else settings.CELERY_BEAT_SCHEDULE
    runners = [
        Runner(name, import_string(entry["task"]).run, entry["schedule"])
        for name, entry in schedule.items()
    ]
    for runner in runners:
        runner.start()
    try:
        yield
    finally:
        for runner in runners:
            runner.stopping.set()
        await asyncio.gather(*(asyncio.to_thread(r.join, STOP_WITHIN_SECONDS) for r in runners))


def give_way(at_most: float = LONGEST_WAIT_SECONDS) -> None:
    """Called often by a long task, so that games are served first and the server can stop."""
    runner = threading.current_thread()
    if not isinstance(runner, Runner) or time.perf_counter() < runner.slice_ends:
        return
    if runner.stopping.is_set():
        raise Stopping
    # Waiting inside a transaction would keep the games from the database.
    if not connection.in_atomic_block:
        _wait_for_quiet(at_most)
    runner.slice_ends = time.perf_counter() + SLICE_SECONDS


def _wait_for_quiet(at_most: float) -> None:
    deadline = time.perf_counter() + at_most
    pause = LISTEN_SECONDS
    while time.perf_counter() < deadline:
        others = time.process_time() - time.thread_time()
        time.sleep(min(pause, at_most))
        if time.process_time() - time.thread_time() - others < LISTEN_SECONDS / 4:
            return
        pause *= 2


@contextmanager
def outlasting_outages(name: str) -> Iterator[None]:
    """Give up quietly while the database is away: the task's next turn does the work."""
    try:
        yield
    except DATABASE_AWAY as error:
        if time.monotonic() - _away_since.setdefault(name, time.monotonic()) > BRIEF_OUTAGE_SECONDS:
            logger.warning("%s cannot use the database: %r", name, error)
            _away_since[name] = float("inf")
    else:
        _away_since.pop(name, None)
