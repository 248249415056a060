"""The channel layer for one process."""

import asyncio
from collections import defaultdict
from itertools import count
from typing import Any

Event = dict[str, Any]


class LocalChannelLayer:
    """Channels' own in-memory layer scans every channel on every call, and stalls near 1,000.

    Here a channel lives for as long as it is in a group, so nothing has to expire. Events are
    shared, not copied: receivers must not change them.
    """

    extensions = ["groups"]

    def __init__(self, capacity: int = 100) -> None:
        self._capacity = capacity
        self._numbers = count()
        self._queues: dict[str, asyncio.Queue[Event]] = defaultdict(asyncio.Queue)
        self._groups: dict[str, set[str]] = defaultdict(set)

    async def new_channel(self, prefix: str = "local") -> str:
        return f"{prefix}.{next(self._numbers)}"

    async def send(self, channel: str, message: Event) -> None:
        queue = self._queues[channel]
        # A stuck client loses its oldest events; the heartbeat brings it up to date.
        if queue.qsize() >= self._capacity:
            queue.get_nowait()
        queue.put_nowait(message)

    async def receive(self, channel: str) -> Event:
        try:
            return await self._queues[channel].get()
        except asyncio.CancelledError:
            # Its consumer has finished.
            self._queues.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)
        if not self._groups[group]:
            del self._groups[group]
        self._queues.pop(channel, None)

    async def group_send(self, group: str, message: Event) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)
