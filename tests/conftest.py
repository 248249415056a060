import gc

import pytest
from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher

from tests import factories, needs
from tests.harness.services import NotInstalled, Postgres
from tests.server import Server, on_the_tests_database


def pytest_collection_finish():
    # The modules and tests that are loaded by now stay, so the collector need not search them.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _cheap_password_hashes(monkeypatch):
    """Still Argon2, with little memory to fill. Real servers keep the shipped cost."""
    monkeypatch.setattr(Argon2PasswordHasher, "memory_cost", 1024)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each pytest process has its own data folder, and its SQLite file must keep its name."""
    if settings.DATABASE_URL:
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture
def teacher(db):
    return factories.make_teacher()


@pytest.fixture
def school_class(teacher):
    return factories.make_class(teacher)


@pytest.fixture
def student(school_class):
    return factories.make_student(school_class)


@pytest.fixture
def server_environment():
    """Override this in a test module to give its server other settings."""
    return {}


@pytest.fixture
def server(transactional_db, server_environment):
    """A real server on the test's own database, so that the test can set up and check rows."""
    with Server(**server_environment | on_the_tests_database()) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL in which a test may make databases."""
    try:
        service = Postgres()
    except NotInstalled as error:
        needs.missing(str(error))
    with service:
        yield service
