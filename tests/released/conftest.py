"""The school that commit 430bdf5 stored, opened in each way that a school might open it."""

import lzma
from contextlib import contextmanager
from uuid import uuid4

import psycopg
import pytest
import time_machine
from django.db import transaction
from django.test import override_settings

from cardinal.backups.restoring import restore
from cardinal.cli import startup
from tests.released.stored import FOLDER, STORED_AT
from tests.services.school import using_database


def unpacked(name):
    return lzma.decompress((FOLDER / name).read_bytes())


def sqlite_database(request, folder, filled):
    file = folder / "cardinal.sqlite3"
    if filled:
        file.write_bytes(unpacked("sqlite.xz"))
    return file


def postgresql_database(request, folder, filled):
    postgres, name = request.getfixturevalue("postgres"), f"released_{uuid4().hex}"
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    if filled:
        with psycopg.connect(postgres.url_of(name)) as database:
            database.execute(unpacked("postgresql.xz"))
    return postgres.url_of(name)


@pytest.fixture(scope="module", params=[sqlite_database, postgresql_database])
def make_database(request):
    return request.param


@pytest.fixture(scope="module", params=["upgraded", "restored"])
def opened(request, make_database, tmp_path_factory, django_test_environment, django_db_blocker):
    """Enters the school, as on the day when it was stored."""
    folder = tmp_path_factory.mktemp("released")
    database = make_database(request, folder, filled=request.param == "upgraded")

    @contextmanager
    def inside():
        with (
            django_db_blocker.unblock(),
            using_database(database),
            override_settings(DATA_DIR=folder),
            time_machine.travel(STORED_AT),
        ):
            yield

    with inside():
        if request.param == "upgraded":
            startup.migrate()
        else:
            restore(FOLDER / "backup.zip")
    return inside


@pytest.fixture
def stored_school(opened):
    """The models work on the stored school, and what the test changes is undone."""
    with opened(), transaction.atomic():
        yield
        transaction.set_rollback(True)
