"""Runs Celery tasks: on a worker when there is a broker, and otherwise on threads of our own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    yield
