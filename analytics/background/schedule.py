"""With no broker, the server runs the beat schedule itself, on threads that serve nothing else."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

DATABASE_AWAY = (InterfaceError, OperationalError)
# An outage is mentioned once it has lasted this long, and then only once.
BRIEF_OUTAGE_SECONDS = 30
STOP_WITHIN_SECONDS = 5

_away_since: dict[str, float] = {}


class Runner(threading.Thread):
    """Repeats one task. Each has its own thread, so a long task never delays another."""

    def __init__(self, task_name: str, seconds: float) -> None:
        super().__init__(name=task_name, daemon=True)
        self.task = import_string(task_name).run
        self.seconds = seconds
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.task()
            except Exception:
                logger.exception("%s failed", self.name)
            if settings.DATABASE_URL:
                # Back to the pool, which replaces a connection that has died.
                connection.close()
            self.stopping.wait(self.seconds)
        connection.close()

    def run_in_a_child_process(self) -> None:
        """Run the task once in a child process, which ends when the server does."""
        # The child must find the same code, however the server was started.
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
        command = [sys.executable, "-P", "-m", "analytics.background.child_process", self.name]
        with subprocess.Popen([*command, str(os.getpid())], env=environment) as child:
            while child.poll() is None:
                if self.stopping.wait(0.1):
                    child.kill()
                    return
        if child.returncode:
            logger.error("%s ended with status %d", self.name, child.returncode)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """Run each task in the beat schedule now, and then at its interval, unless a worker will."""
    schedule: dict[str, Any] = {} if settings.CELERY_BROKER_URL else settings.CELERY_BEAT_SCHEDULE
    runners = [Runner(entry["task"], entry["schedule"]) for entry in schedule.values()]
    for runner in runners:
        runner.start()
    try:
        yield
    finally:
        for runner in runners:
            runner.stopping.set()
        await asyncio.gather(*(asyncio.to_thread(r.join, STOP_WITHIN_SECONDS) for r in runners))


def done_in_a_child_process() -> bool:
    """For a task that has found long work. Inside a server, has a child process do it instead.

    Python runs one thread at a time, so minutes of work on any thread would slow every game.
    """
    runner = threading.current_thread()
    if isinstance(runner, Runner):
        runner.run_in_a_child_process()
    return isinstance(runner, Runner)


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
