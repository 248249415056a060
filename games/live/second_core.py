"""A second process, in which a busy server chooses waiting questions.

Python runs one thread at a time, and choosing is a third of a lesson's work. It only reads, so
whatever this process fails to do, the server can do itself.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import django
from django.db import connection

from games.live.batches import Batches, Work

logger = logging.getLogger(__name__)

# Behind the games, but not so far behind that it would starve while holding SQLite's write lock.
NICENESS = 5
# Between lessons it ends, and gives its memory back.
IDLE_SECONDS = 15 * 60
PATIENCE_SECONDS = 30
REST_AFTER_A_FAULT_SECONDS = 60


class SecondCore:
    def __init__(self) -> None:
        self._batches = Batches(lambda batch: asyncio.to_thread(self._ask, list(batch)))
        self._process: multiprocessing.process.BaseProcess | None = None
        self._rests_until = 0.0

    async def run(self, work: Callable[[], str]) -> str | None:
        """None if it raised, or if the process is not to be had."""
        return await self._batches.join(work)

    def _ask(self, batch: list[Work]) -> list[str | None]:
        if time.monotonic() >= self._rests_until:
            try:
                if not (self._process and self._process.is_alive()):
                    self._start()
                self._pipe.send(batch)
                if not self._pipe.poll(PATIENCE_SECONDS):
                    raise TimeoutError
                return list(self._pipe.recv())
            except (OSError, EOFError) as error:
                logger.warning("The second process failed, so the server does its work: %r", error)
                self._rests_until = time.monotonic() + REST_AFTER_A_FAULT_SECONDS
                self._stop()
        return [None] * len(batch)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=[theirs], daemon=True)
        with theirs:
            process.start()
        self._process = process

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None


def set_up_a_child_process() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()


def _serve(pipe: Connection) -> None:
    """Until the pipe closes, which it does even when the server is killed."""
    set_up_a_child_process()
    with suppress(EOFError, OSError):
        while pipe.poll(IDLE_SECONDS):
            pipe.send([_tried(work) for work in pipe.recv()])


def _tried(work: Callable[[], str]) -> str | None:
    try:
        return work()
    except Exception:
        # The server meets the same fault when it tries, and reports it.
        connection.close()
        return None
