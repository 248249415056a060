"""A backup carries a school from one kind of database to the other."""

import psycopg

from tests import factories
from tests.rows import every_row, make_school
from tests.server import run_cardinal
from tests.services.school import using_database


def succeeds(*arguments, **environment):
    result = run_cardinal(*arguments, **environment)
    assert result.returncode == 0, result.stderr


def test_a_school_moves_from_sqlite_to_postgresql_and_back(school, tmp_path):
    with psycopg.connect(school.postgres.url, autocommit=True) as database:
        database.execute("CREATE DATABASE moved")
    laptop = {"CARDINAL_DATA_DIR": tmp_path / "laptop", "DATABASE_URL": ""}
    server = {
        "CARDINAL_DATA_DIR": tmp_path / "server",
        "DATABASE_URL": school.postgres.url_of("moved"),
    }
    laptops_file = tmp_path / "laptop" / "cardinal.sqlite3"

    succeeds("manage", "migrate", **laptop)
    with using_database(laptops_file):
        game = make_school()
        on_the_laptop = every_row()
    succeeds("backup", tmp_path / "there.zip", **laptop)
    succeeds("restore", tmp_path / "there.zip", **server)

    with using_database(server["DATABASE_URL"]):
        assert every_row() == on_the_laptop
        factories.play_out(game)
        on_the_server = every_row()
    succeeds("backup", tmp_path / "back.zip", **server)
    succeeds("restore", tmp_path / "back.zip", "--overwrite", **laptop)

    with using_database(laptops_file):
        assert every_row() == on_the_server != on_the_laptop


def test_a_running_school_can_be_backed_up_and_not_restored_from_another_machine(school, tmp_path):
    elsewhere = {**school.environment, "CARDINAL_DATA_DIR": tmp_path}
    succeeds("backup", tmp_path / "school.zip", **elsewhere)
    refused = run_cardinal("restore", tmp_path / "school.zip", "--overwrite", **elsewhere)
    assert refused.stderr == "cardinal: Cardinal is running. Stop its servers and workers first.\n"
