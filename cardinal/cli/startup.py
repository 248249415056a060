"""What must be true before a command does its work, with one clear line when it is not."""

import ssl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import SQLITE_CORRUPT, SQLITE_NOTADB

import psycopg
import redis
from django.conf import settings
from django.core import checks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from cardinal import environment
from cardinal.backups import last_ids, safety_copies, schema
from cardinal.server import health, locks


def check_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise environment.unwritable(settings.DATA_DIR, error) from None


def check_games() -> None:
    if faults := checks.run_checks(tags=["games"]):
        raise CommandError(" ".join(fault.msg for fault in faults))


def check_certificate() -> None:
    if not settings.CERTIFICATE:
        return
    for file in (settings.CERTIFICATE, settings.KEY):
        # The error names the file.
        Path(file).read_bytes()
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(settings.CERTIFICATE, settings.KEY, password="")
    except ssl.SSLError:
        raise CommandError(
            f"{settings.CERTIFICATE} and {settings.KEY} are not a certificate and its key. "
            "Both must be PEM files, and the key must have no password."
        ) from None


def check_database() -> None:
    if connection.vendor == "sqlite":
        return
    try:
        # Not through the pool, which would keep trying and never say why.
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        reason = " ".join(str(error).splitlines()[0].split())
        raise CommandError(f"Cannot use the database in DATABASE_URL: {reason}") from None


def check_redis() -> None:
    try:
        health.ask_redis()
    except (TypeError, ValueError):
        raise CommandError("REDIS_URL must look like redis://host:6379/0.") from None
    except redis.RedisError as error:
        raise CommandError(f"Cannot reach Redis at REDIS_URL: {error}") from None


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", 0) not in (SQLITE_CORRUPT, SQLITE_NOTADB):
            raise
        raise CommandError(
            f"The database in {settings.DATA_DIR} is damaged. "
            "Bring back a backup with `cardinal restore FILE --overwrite`."
        ) from None


def migrate() -> None:
    with locks.migrating(), _naming_damage():
        schema.check_tables()
        if schema.pending():
            if connection.vendor == "sqlite" and schema.applied():
                file = safety_copies.before_upgrade()
                print(f"Upgrading. Your data was first backed up to {file}", flush=True)
            call_command("migrate", verbosity=0, interactive=False)
        # An upgrade may have been cut short just after its last migration.
        last_ids.put_back()
