"""What must be true before a command does its work, with one clear line when it is not."""

import tempfile

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from cardinal import environment, health, history, locks
from cardinal.backups import safety_copies


def check_folder() -> None:
    try:
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise environment.unwritable(settings.DATA_DIR, error) from None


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


def migrate() -> None:
    with locks.migrating():
        history.check_tables()
        if history.pending():
            if connection.vendor == "sqlite" and history.applied():
                file = safety_copies.before_upgrade()
                print(f"Upgrading. Your data was first backed up to {file}", flush=True)
            call_command("migrate", verbosity=0, interactive=False)
