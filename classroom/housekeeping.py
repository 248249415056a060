"""Removing what is no longer needed, so that it is really gone."""

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from classroom.models import Invitation, KnownAddress, Tries

PATIENCE_MS = 50


def forget_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Tries.objects.filter(forget_at__lt=now).delete()
    KnownAddress.objects.filter(forget_at__lt=now).delete()


def empty_write_ahead_log() -> bool:
    """SQLite blanks deleted rows in its main file, but its log holds older copies of them.

    Returns False, without waiting, while a reader such as a backup still needs the log.
    """
    if connection.vendor != "sqlite":
        return True
    if connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        # This does the copying, and holds up nobody.
        busy, pages, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        if busy or copied < pages:
            return False
        # This stops every writer for as long as it waits for a reader.
        (usual_ms,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")
        try:
            busy, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_ms}")
    return not busy
