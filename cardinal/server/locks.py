"""Keeps processes out of each other's way. Each lock ends with its process, even a killed one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

# Any number will do, so long as every release uses the same one.
MIGRATION_LOCK = int.from_bytes(b"cardinal")


@contextmanager
def migrating() -> Iterator[None]:
    """Waits for any other process that is changing the tables."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


@contextmanager
def serving() -> Iterator[None]:
    """Without Redis, players on one server would not hear of moves made on another."""
    with _server_lock() as alone:
        if not alone and not settings.REDIS_URL:
            raise CommandError(
                f"Cardinal is already running with the data in {settings.DATA_DIR}. "
                "Use that one, or set REDIS_URL to run several."
            )
        yield


@contextmanager
def nothing_running() -> Iterator[None]:
    with _server_lock() as alone, migrating():
        if not alone or _running_elsewhere():
            raise CommandError("Cardinal is running. Stop its servers and workers first.")
        yield


@contextmanager
def _server_lock() -> Iterator[bool]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(settings.DATA_DIR / "server.lock", timeout=0))
            alone = True
        except Timeout:
            alone = False
        yield alone


def _running_elsewhere() -> bool:
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name IN ('cardinal serve', 'cardinal worker')"
        )
        return cursor.fetchone() is not None
