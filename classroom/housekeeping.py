"""Removing what is no longer needed, so that it is really gone."""

import math

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from classroom.audit import recording
from classroom.models import Action, Invitation, KnownAddress, Tries

PATIENCE_MS = 50
# As many as SQLite lets gather before it copies them.
USUAL_LOG_PAGES = 1000


def forget_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Tries.objects.filter(forget_at__lt=now).delete()
    KnownAddress.objects.filter(forget_at__lt=now).delete()
    Action.objects.filter(at__lt=now - recording.KEPT_FOR).delete()


def log_is_growing() -> bool:
    """Whether a long reader, such as a backup, is making SQLite's write-ahead log grow.

    Whoever commits first after that reader has gone must copy it all, and may be a child.
    """
    return connection.vendor == "sqlite" and _pages_left_in_log() > USUAL_LOG_PAGES


def _pages_left_in_log() -> float:
    """Copy to the main file as much as readers allow. This holds up nobody."""
    with connection.cursor() as cursor:
        busy, pages, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return math.inf if busy else int(pages - copied)


def empty_write_ahead_log() -> bool:
    """SQLite blanks deleted rows in its main file, but its log holds older copies of them.

    Returns False, without waiting, while a reader such as a backup still needs the log.
    """
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block or _pages_left_in_log():
        return False
    with connection.cursor() as cursor:
        # Emptying it stops every writer for as long as it waits for a reader.
        (usual_ms,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        try:
            busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_ms}")
    return not busy
