import pytest

from tests import factories, needs
from tests.harness.services import NotInstalled
from tests.services.school import running_school, using_database


@pytest.fixture(scope="package")
def _school(tmp_path_factory):
    try:
        with running_school(tmp_path_factory.mktemp("school")) as school:
            yield school
    except NotInstalled as error:
        needs.missing(str(error))


@pytest.fixture
def school(_school, django_db_blocker, settings):
    """A healthy school, with the factories and models working on its database."""
    settings.DATA_DIR = _school.environment["CARDINAL_DATA_DIR"]
    with django_db_blocker.unblock(), using_database(_school.postgres.url):
        earlier = [len(process.output) for process in (*_school.servers, _school.worker)]
        yield _school
        _school.mend()
        _school.end_games()
        for process, start in zip((*_school.servers, _school.worker), earlier, strict=True):
            print(process.output[start:])


@pytest.fixture
def children(school):
    school_class = factories.make_class()
    return [factories.make_student(school_class, name) for name in ("Ada", "Ben")]


@pytest.fixture
def game(children):
    """Ada and Ben's game, with Ada to move."""
    return factories.make_game(*children)
