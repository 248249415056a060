"""Work that arrives while one batch is being done makes up the next."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

Result = TypeVar("Result")
Work = Callable[[], Any]
Outcome = asyncio.Future[Any]

# The first of a batch waits for the rest, and so does whatever arrives meanwhile.
MOST_URGENT, MOST_UNHURRIED = 16, 12
# Even while urgent work waits. With fewer, a busy server spends its time on commits, not answers.
FEWEST_UNHURRIED = 4


class Batches:
    def __init__(self, do: Callable[[Iterator[Work]], Awaitable[list[Any]]]) -> None:
        """`do` takes all of a batch, on any thread, and gives what each returned or raised."""
        self._do = do
        self._urgent: deque[tuple[Work, Outcome]] = deque()
        self._unhurried: deque[tuple[Work, Outcome]] = deque()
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
        while self._urgent or self._unhurried:
            outcomes: list[Outcome] = []
            batch = self._next_batch(outcomes)
            try:
                results = await self._do(batch)
            except Exception as error:
                # What it did not reach fails too, or it would be tried again for ever.
                list(batch)
                results = [error] * len(outcomes)
            for outcome, result in zip(outcomes, results, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(result)
            # Let the sockets send first, or two threads would keep interrupting each other.
            await asyncio.sleep(0)

    def _next_batch(self, outcomes: list[Outcome]) -> Iterator[Work]:
        """Taken as it is done, so that urgent work cuts the rest short and shares its batch."""

        def take(queue: deque[tuple[Work, Outcome]]) -> Work:
            work, outcome = queue.popleft()
            outcomes.append(outcome)
            return work

        while self._unhurried and len(outcomes) < MOST_UNHURRIED:
            if self._urgent and len(outcomes) >= FEWEST_UNHURRIED:
                break
            yield take(self._unhurried)
        for _ in range(min(len(self._urgent), MOST_URGENT)):
            yield take(self._urgent)
