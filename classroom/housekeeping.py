"""Removing what is no longer needed, so that it is really gone."""

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from classroom.models import Invitation, KnownAddress, Tries


def forget_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Tries.objects.filter(forget_at__lt=now).delete()
    KnownAddress.objects.filter(forget_at__lt=now).delete()


def empty_write_ahead_log() -> None:
    """SQLite blanks deleted rows in its main file, but its log holds older copies of them."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
