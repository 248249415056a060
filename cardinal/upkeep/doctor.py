"""`cardinal doctor`: the School page's findings, and those that matter when no page will open."""

import socket
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from cardinal import __version__
from cardinal.backups import schema
from cardinal.cli import startup
from cardinal.server import addresses
from cardinal.upkeep import findings, notes
from cardinal.upkeep.findings import Finding
from classroom import clock
from classroom.models import Provider, School

CLOCK_SLACK = timedelta(minutes=5)


def examine() -> Iterator[Finding]:
    database = _database()
    if database.advice:
        yield from (Finding("Version", __version__), database, findings.disk())
    else:
        school = School.load()
        with timezone.override(school.time_zone):
            yield from (*findings.findings(school), database, _clock(school))
        if provider := Provider.objects.first():
            yield Finding("School accounts", provider.issuer, provider.problem)
    if settings.REDIS_URL:
        yield _redis()
    yield _address()


def _database() -> Finding:
    kind = "PostgreSQL" if settings.DATABASE_URL else f"SQLite, in {settings.DATA_DIR}"
    try:
        startup.check_database()
        if schema.pending():
            advice = "It is empty or out of date. Check the settings, or run `cardinal serve`."
            return Finding("Database", kind, advice)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise DatabaseError
    except CommandError as error:
        return Finding("Database", kind, str(error))
    except DatabaseError:
        return Finding(
            "Database", kind, "It cannot be read. Use `cardinal restore FILE --overwrite`."
        )
    return Finding("Database", kind)


def _redis() -> Finding:
    try:
        startup.check_redis()
    except CommandError as error:
        return Finding("Redis", "Not answering", str(error))
    return Finding("Redis", "Answering")


def _clock(school: School) -> Finding:
    """It asks no other computer, so it can notice only a leap."""
    now, advice = timezone.now(), "If that is not the time now, set this computer's clock."
    said = f"{findings.when(now)} ({school.time_zone})"
    if school.clock_read and school.clock_read - now > CLOCK_SLACK:
        return Finding(
            "Clock", said, f"It has gone back from {findings.when(school.clock_read)}. {advice}"
        )
    leapt_lately = school.clock_leapt_at and abs(now - school.clock_leapt_at) < clock.DOUBTED_FOR
    if leapt_lately or (school.clock_read and now - school.clock_read > clock.LEAP):
        return Finding("Clock", said, f"It has leapt ahead. {advice}")
    return Finding("Clock", said)


def _address() -> Finding:
    server = notes.read(notes.Server)
    host = addresses.from_this_computer(server.host)
    said = server.public_url or "This computer only"
    try:
        if not server.port:
            raise ConnectionError
        socket.create_connection((host, server.port), timeout=2).close()
    except OSError:
        return Finding("Address", "Nothing is listening", "Start `cardinal serve`.")
    advice = "For a class, start it with `cardinal serve --host 0.0.0.0`."
    return Finding("Address", said, "" if server.public_url else advice)
