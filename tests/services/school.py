"""The school set-up in full: PostgreSQL, Redis, two servers and a worker."""

from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import psycopg
import redis as redis_client
from django.conf import settings
from django.db import connection, connections

from analytics.models import Mark, Record
from analytics.totals.catch_up import rebuild
from cardinal import environment
from games.engine import writer
from games.live.push import group_of
from games.models import Claim, Game
from tests.harness.services import Postgres, Redis
from tests.server import Running, Server, wait_until


@dataclass
class School:
    postgres: Postgres
    redis: Redis
    servers: list[Server]
    worker: Running
    environment: dict

    @property
    def output(self):
        return "".join(process.output for process in (*self.servers, self.worker))

    def health(self):
        return {server.get("/healthz").text for server in self.servers}

    def waiting_for_locks(self):
        with psycopg.connect(self.postgres.url) as database:
            return database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    @contextmanager
    def holding_up(self, table, until_waiting=0):
        """Stops writers in mid-transaction, so that a race or a fault is sure to catch them."""
        with closing(psycopg.connect(self.postgres.url)) as holder:
            holder.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
            yield
            if until_waiting:
                wait_until(lambda: self.waiting_for_locks() >= until_waiting)

    @contextmanager
    def failing_at_commit(self, table, detail=""):
        """A transaction that adds to this table fails at its last moment, as on a full disk."""
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            database.execute(
                "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
                f" $$ BEGIN RAISE disk_full USING DETAIL = '{detail}'; END $$;"
                f"CREATE CONSTRAINT TRIGGER failing AFTER INSERT ON {table}"
                " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"
            )
            try:
                yield
            finally:
                database.execute("DROP FUNCTION fail CASCADE")

    def listeners_for(self, students):
        """How many servers Redis would tell of each student's boards."""
        with redis_client.Redis.from_url(self.redis.url) as client:
            return [len(client.pubsub_channels(f"*{group_of(s.pk)}")) for s in students]

    def end_games(self):
        connection.close()
        for game in Game.objects.filter(ended_at=None):
            writer.stop(game.pk)

    def mend(self):
        """Start whatever is down, and wait until the servers have noticed."""
        for part in (self.postgres, self.redis, *self.servers, self.worker):
            if part.process.poll() is not None:
                part.start()
        wait_until(lambda: self.health() == {"ok\n"})


@contextmanager
def running_school(folder):
    with Postgres() as postgres, Redis() as redis, ExitStack() as stack:
        shared = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "CARDINAL_DATA_DIR": folder,
            # Ours, so that they accept the sessions that tests make.
            "CARDINAL_SECRET_KEY": settings.SECRET_KEY,
            "CARDINAL_LOG_DETAILS": "",
        }
        servers, worker = [Server(**shared), Server(**shared)], Running("worker", **shared)
        # All at once on an empty database, as after an upgrade, so that they race to migrate.
        for process in (*servers, worker):
            process.launch()
            stack.push(process)
        for process in (*servers, worker):
            process.wait_until_up()
        yield School(postgres, redis, servers, worker, shared)


@contextmanager
def using_database(where):
    """Point this process's models at a PostgreSQL URL or an SQLite file, from every thread."""
    if isinstance(where, Path):
        database = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": where,
            "OPTIONS": {"timeout": 20},
        }
    else:
        database = environment.postgresql(where)
    usual = connections["default"]
    other = connections.configure_settings({"default": database})
    with mock.patch.dict(connections.settings, other):
        connections["default"] = connections.create_connection("default")
        try:
            yield
        finally:
            connections["default"].close()
            connections["default"] = usual


def assert_reports_match_the_log(students):
    """Waits for the worker to count every claim, then counts them all again here."""

    def running_totals():
        records = list(Record.objects.filter(student__in=students))
        return all(r.current for r in records) and {r.pk: r.unpack() for r in records}

    claims = Claim.objects.filter(student__in=students).count()
    wait_until(lambda: Mark.objects.filter(student__in=students).count() == claims > 0)
    # A move with no claim changes only a record's bookmark, which may be a step behind.
    by_the_worker = {pk: (p.learner, p.totals) for pk, p in wait_until(running_totals).items()}
    rebuild([student.pk for student in students])
    assert (
        by_the_worker.items()
        <= {pk: (p.learner, p.totals) for pk, p in wait_until(running_totals).items()}.items()
    )
