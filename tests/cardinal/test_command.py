"""The `cardinal` command, run as a teacher would run it."""

import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from analytics.models import Mark
from cardinal import __version__
from games.models import Claim
from games.rules.protocol import BotLevel
from tests import factories
from tests.harness.services import free_port
from tests.rows import make_school
from tests.server import Server, on_the_tests_database, run_cardinal, wait_until
from tests.sockets import open_socket, receive

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")


@pytest.fixture
def laptop(tmp_path):
    return {"CARDINAL_DATA_DIR": tmp_path / "data", "DATABASE_URL": ""}


def one_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def test_version():
    command = [sys.executable, "-m", "cardinal", "--version"]
    assert subprocess.check_output(command, text=True) == f"cardinal {__version__}\n"


def test_a_first_run_prints_a_link_that_works_and_allows_no_second_server(laptop):
    with Server(**laptop) as server:
        link = re.search(rf"^{server.url}(/\S+)$", server.output, re.MULTILINE)
        assert 'type="password"' in server.get(link[1]).text
        assert server.get("/static/css/base.css").is_success
        assert "already running" in one_line(run_cardinal("serve", "--port", 0, **laptop))


def test_a_port_in_use_is_named(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refusal = one_line(run_cardinal("serve", "--port", port, **laptop))
    assert f"Port {port} is already in use" in refusal


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert str(folder) in one_line(run_cardinal("serve", "--port", 0, CARDINAL_DATA_DIR=folder))


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://cardinal:hunter2@127.0.0.1:{}/cardinal"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}"),
        ("REDIS_URL", "127.0.0.1:{}"),
    ],
)
def test_a_service_that_is_not_there_is_named_without_its_password(laptop, name, url):
    wrong = laptop | {name: url.format(free_port())}
    refusal = one_line(run_cardinal("serve", "--port", 0, **wrong))
    assert name in refusal
    assert "hunter2" not in refusal


def test_a_worker_is_no_use_without_redis(laptop):
    assert "needs REDIS_URL" in one_line(run_cardinal("worker", **laptop))


def test_a_backup_of_the_wrong_folder_is_refused(laptop, tmp_path):
    assert "no school here" in one_line(run_cardinal("backup", tmp_path / "school.zip", **laptop))
    assert not list(tmp_path.glob("school.zip*"))


def test_data_from_a_newer_cardinal_is_left_alone(laptop):
    laptop["CARDINAL_DATA_DIR"].mkdir()
    with closing(sqlite3.connect(laptop["CARDINAL_DATA_DIR"] / "cardinal.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'games', '9999_future', NULL)"
        )
    assert "newer Cardinal" in one_line(run_cardinal("serve", "--port", 0, **laptop))


def test_tables_that_differ_from_their_migrations_are_named(laptop):
    laptop["CARDINAL_DATA_DIR"].mkdir()
    with closing(sqlite3.connect(laptop["CARDINAL_DATA_DIR"] / "cardinal.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'sessions', '0001_initial', NULL);"
            "CREATE TABLE django_session (session_key)"
        )
    assert "django_session differs" in one_line(run_cardinal("serve", "--port", 0, **laptop))


def test_a_damaged_database_is_named_with_the_way_back(laptop):
    laptop["CARDINAL_DATA_DIR"].mkdir()
    (laptop["CARDINAL_DATA_DIR"] / "cardinal.sqlite3").write_bytes(b"scrambled" * 1000)
    assert "cardinal restore" in one_line(run_cardinal("serve", "--port", 0, **laptop))


def test_checking_a_class_list_needs_no_data_folder(laptop, tmp_path):
    (tmp_path / "class.csv").write_text("Forename,Surname,UPN\nZoë,Okafor,007\n", encoding="utf-8")
    checked = run_cardinal("roster", "check", tmp_path / "class.csv", **laptop)
    assert (checked.returncode, checked.stdout) == (0, "Zoë\tOkafor\t007\n")
    assert not laptop["CARDINAL_DATA_DIR"].exists()


def test_reset_password_prints_a_link_that_works(server, teacher):
    printed = run_cardinal("reset-password", teacher.username, **on_the_tests_database()).stdout
    assert 'type="password"' in server.get(re.search(r"/reset/\S+", printed)[0]).text


def test_rebuild_counts_the_log_again(transactional_db):
    make_school()
    assert run_cardinal("rebuild", **on_the_tests_database()).returncode == 0
    assert Mark.objects.count() == Claim.objects.count() > 0


def test_djangos_runserver_serves_sockets_too(transactional_db, student):
    game = factories.make_game(student, BotLevel.EASY)
    with (
        Server("manage runserver --noreload", **on_the_tests_database()) as server,
        open_socket(server, game, student) as socket,
    ):
        assert 'id="board"' in receive(socket)


@needs_signals
def test_sigterm_lets_a_request_in_hand_finish(server):
    def refuses_newcomers():
        with socket.socket() as newcomer:
            return newcomer.connect_ex(("127.0.0.1", server.port)) != 0

    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow:
        slow.sendall(
            b"POST /healthz HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Length: 1\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in slow.recv(1000)
        server.process.terminate()
        wait_until(refuses_newcomers)
        slow.sendall(b"x")
        assert b"200 OK" in slow.recv(1000)
    assert server.process.wait(timeout=60) == 0
