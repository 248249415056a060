"""Work that arrives while one batch is being done makes up the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Result = TypeVar("Result")
Work = Callable[[], Any]
Queue = deque[tuple[Work, asyncio.Future[Any]]]

# The first of a batch waits for the rest, and so does whatever arrives meanwhile.
MOST_URGENT, MOST_UNHURRIED = 16, 6


class Batches:
    def __init__(self, do: Callable[[list[Work]], Awaitable[list[Any]]]) -> None:
        """`do` gives, for each piece of work, what it returned or raised."""
        self._do = do
        self._urgent: Queue = deque()
        self._unhurried: Queue = deque()
        self._working: asyncio.Task[None] | None = None

    async def join(self, work: Callable[[], Result], *, urgent: bool = True) -> Result:
        outcome: asyncio.Future[Result | Exception] = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._unhurried).append((work, outcome))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        if isinstance(result := await outcome, Exception):
            raise result
        return result

    async def _work(self) -> None:
        while taken := _take(self._urgent, MOST_URGENT) + _take(self._unhurried, MOST_UNHURRIED):
            try:
                results = await self._do([work for work, _ in taken])
            except Exception as error:
                results = [error] * len(taken)
            for (_, outcome), result in zip(taken, results, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(result)
            # Let the sockets send first, or two threads would keep interrupting each other.
            await asyncio.sleep(0)


def _take(queue: Queue, most: int) -> list[tuple[Work, asyncio.Future[Any]]]:
    return [queue.popleft() for _ in range(min(len(queue), most))]
