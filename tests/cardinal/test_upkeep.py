import errno
import shutil
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
from django.core.management import CommandError

from cardinal import __version__
from cardinal.backups import archive, saving
from cardinal.upkeep import findings, nightly, notes
from classroom.models import School
from games.models import Lesson
from tests import factories, needs
from tests.harness.services import free_port
from tests.server import Running, on_the_tests_database, run_cardinal, wait_until

NOON = datetime(2030, 3, 4, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _no_notes(settings):
    shutil.rmtree(settings.DATA_DIR / "upkeep", ignore_errors=True)


@pytest.fixture
def school(transactional_db, tmp_path):
    (tmp_path / "drive").mkdir()
    return School.objects.create(pk=1, backup_folder=str(tmp_path / "drive"))


@pytest.fixture
def unproved(monkeypatch):
    """Restoring takes seconds, and two tests here do it."""
    monkeypatch.setattr(nightly, "_prove", lambda file, manifest: None)


def files(school):
    return sorted(Path(school.backup_folder).iterdir())


def test_a_server_backs_up_by_itself_and_the_page_and_the_doctor_agree(school, student, request):
    request.getfixturevalue("server")
    wait_until(lambda: (last := notes.read(notes.Backups)).good_at or last.problem, seconds=120)
    [file] = files(school)
    with archive.checked(file) as (_, manifest):
        assert manifest.tables["classroom_student"].rows == 1

    page = factories.client_for(factories.make_teacher(is_admin=True)).get("/school").text
    doctor = run_cardinal("doctor", **on_the_tests_database())
    for said in (__version__, "and it restores", "Running", "Free disk"):
        assert said in page
        assert said in doctor.stdout
    for line in ("ok    Database", "ok    Clock", "LOOK  Address: This computer only"):
        assert line in doctor.stdout
    assert student.given_name not in doctor.stdout
    assert doctor.returncode == 1


def test_one_that_does_not_restore_is_not_kept_or_counted(school, monkeypatch):
    save = saving.save

    def spoil(file):
        manifest = save(file)
        file.write_bytes(file.read_bytes()[:-40])
        return manifest

    monkeypatch.setattr(saving, "save", spoil)
    nightly.back_up(school)
    assert files(school) == []
    assert "did not restore" in findings.backups(school).advice


@pytest.mark.parametrize(
    ("failure", "named"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "No space left"),
        (CommandError("Spoilt."), "Spoilt"),
    ],
)
def test_the_last_good_backup_outlasts_any_failure(school, unproved, monkeypatch, failure, named):
    nightly.back_up(school)
    [good] = files(school)
    before = good.read_bytes()

    def fail(*arguments):
        raise failure

    monkeypatch.setattr(archive, "write_manifest", fail)
    nightly.back_up(school)
    assert (files(school), good.read_bytes()) == ([good], before)
    assert named in findings.backups(school).advice


def test_a_folder_that_has_gone_is_named_and_not_made_again(school, unproved):
    nightly.back_up(school)
    shutil.rmtree(school.backup_folder)
    assert "has gone" in findings.backups(school).advice
    nightly.back_up(school)
    assert "There is no folder" in findings.backups(school).advice
    assert not Path(school.backup_folder).exists()


def test_seven_are_kept_and_nothing_else_is_touched(school, unproved, time_machine):
    time_machine.move_to(NOON)
    nightly.back_up(school)
    [first] = files(school)
    for day in range(1, 10):
        first.with_name(first.name.replace("03-04", f"02-0{day}")).touch()
    others = {
        first.with_name("cardinal-another-2020-01-01.zip"),
        first.with_name(first.name.replace("03-04", "01-01 end of term")),
        first.with_name(first.name.replace("2030", "2099")),
    }
    for other in others:
        other.touch()
    nightly.back_up(school)
    assert len(set(files(school)) - others) == 7
    assert {first, *others} <= set(files(school))


def test_a_restored_copy_leaves_the_schools_own_backups_alone(school, unproved, settings):
    nightly.back_up(school)
    [own] = files(school)
    before = own.read_bytes()
    shutil.rmtree(settings.DATA_DIR / "upkeep")
    factories.make_teacher()
    nightly.back_up(school)
    assert (len(files(school)), own.read_bytes()) == (2, before)


def test_one_that_dies_every_time_is_reported(school, monkeypatch):
    def die(file):
        raise MemoryError

    monkeypatch.setattr(saving, "save", die)
    for _ in range(2):
        with pytest.raises(MemoryError):
            nightly.back_up(school)
    assert "did not finish" in findings.backups(school).advice


def test_it_is_due_each_night_but_waits_for_a_lesson(school, school_class, time_machine):
    assert nightly.is_due(school)
    assert not nightly.is_due(School())
    notes.write(notes.Backups(NOON, "", NOON, school.backup_folder))
    time_machine.move_to(NOON + timedelta(hours=13))
    assert not nightly.is_due(school)
    time_machine.move_to(NOON + timedelta(hours=15))
    assert nightly.is_due(school)
    Lesson.objects.create(
        school_class=school_class, assignment=factories.make_assignment(school_class)
    )
    assert not nightly.is_due(school)
    time_machine.move_to(NOON + timedelta(days=3))
    assert nightly.is_due(school)


def test_a_folder_that_cannot_be_used_is_refused_with_the_reason(db, settings, tmp_path):
    admin = factories.client_for(factories.make_teacher(is_admin=True))
    for folder, reason in (
        ("backups", "whole path"),
        (tmp_path / "missing", "No such file"),
        (settings.ASSETS_DIR / "static" / "img", "Anyone could download"),
    ):
        assert reason in admin.post("/school/backups", {"folder": folder}).text
    assert School.load().backup_folder == ""
    admin.post("/school/backups", {"folder": f'"{tmp_path}"'})
    assert School.load().backup_folder == str(tmp_path)


def test_background_work_that_has_stopped_is_named(time_machine):
    notes.write(notes.Background(NOON))
    time_machine.move_to(NOON + timedelta(minutes=6))
    assert "Start or restart" in findings.background().advice


def test_the_doctor_says_what_is_wrong_with_a_damaged_database(tmp_path):
    (tmp_path / "cardinal.sqlite3").write_bytes(b"not a database" * 100)
    doctor = run_cardinal("doctor", CARDINAL_DATA_DIR=tmp_path, DATABASE_URL="")
    assert "cardinal restore" in doctor.stdout
    assert "Nothing is listening" in doctor.stdout
    assert "Traceback" not in doctor.stderr


@pytest.fixture
def certificate(tmp_path):
    making = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 5 -subj /CN=localhost"
    )
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    command = [needs.program("openssl", "openssl"), *making.split(), *files.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "certificate.pem", tmp_path / "key.pem"


def test_it_serves_https_by_itself_and_warns_before_the_certificate_ends(
    transactional_db, certificate
):
    (file, key), port = certificate, free_port()
    arguments = ("serve", "--port", port, "--certificate", file, "--key", key)
    with Running(*arguments, **on_the_tests_database()) as server:
        assert f"https://127.0.0.1:{port}" in server.output
        trust = ssl.create_default_context(cafile=file)
        page = httpx.get(
            f"https://127.0.0.1:{port}/join", verify=trust, trust_env=False, timeout=30
        )
    assert "Secure" in page.headers["set-cookie"]
    assert "Put a new one" in findings.findings(School.load())[-1].advice


@pytest.mark.parametrize(
    ("name", "reason"),
    [("missing.pem", "No such file"), ("certificate.pem", "not a certificate and its key")],
)
def test_a_key_that_cannot_be_used_is_named_in_one_line(certificate, tmp_path, name, reason):
    ran = run_cardinal(
        "serve", "--port", 0, "--certificate", certificate[0], "--key", tmp_path / name
    )
    [line] = ran.stderr.splitlines()
    assert reason in line
    assert name in line
