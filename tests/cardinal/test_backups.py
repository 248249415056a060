import hashlib
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection

from cardinal import tasks
from cardinal.backups import archive, safety_copies, schema
from cardinal.backups.restoring import restore
from cardinal.backups.saving import save
from cardinal.cli import startup
from cardinal.server import locks
from classroom.models import SchoolClass, Student, Teacher
from games.models import Claim, Game, Move
from tests import factories
from tests.rows import every_row, make_school

pytestmark = pytest.mark.django_db(transaction=True)
only_on_sqlite = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="only the default set-up keeps copies of itself"
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "school.zip"


@pytest.fixture
def before_games_existed(teacher):
    call_command("migrate", "games", "zero", verbosity=0)
    yield
    call_command("migrate", verbosity=0)


def rewrite(file, change):
    """Change a backup's members, leaving a zip that is sound in itself."""
    with ZipFile(file) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    manifest = json.loads(members[archive.MANIFEST])
    change(manifest, members)
    with ZipFile(file, "w") as zipped:
        for name, content in (members | {archive.MANIFEST: json.dumps(manifest)}).items():
            zipped.writestr(name, content)


def test_a_restored_school_is_the_same_to_the_microsecond_and_plays_on(file):
    game = make_school()
    before = every_row()
    save(file)
    factories.play_out(game)

    restore(file, overwrite=True)

    assert every_row() == before
    assert any(claim.created_at.microsecond % 1000 for claim in Claim.objects.all())
    assert factories.play_out(game).game.status == Game.Status.FINISHED


def test_an_erased_childs_id_is_not_given_to_another(file, school_class):
    erased_id = factories.make_student(school_class).pk
    Student.objects.all().delete()
    save(file)
    restore(file, overwrite=True)
    assert factories.make_student(school_class).pk > erased_id


def test_a_backup_shows_one_moment_and_holds_up_no_game(file, monkeypatch):
    game = make_school()
    before = every_row()
    write_rows = archive.write_rows

    def play_on():
        factories.play_out(game)
        connection.close()

    def play_on_between_tables(*arguments):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(play_on).result()
        return write_rows(*arguments)

    monkeypatch.setattr(archive, "write_rows", play_on_between_tables)
    save(file)
    assert Move.objects.count() > len(before["games.Move"])

    restore(file, overwrite=True)
    assert every_row() == before


def test_a_backup_signs_nobody_in(file, teacher):
    factories.client_for(teacher)
    assert Session.objects.exists()
    assert save(file).tables["django_session"].rows == 0


def test_neither_a_file_nor_a_school_is_overwritten_unasked(file, teacher):
    save(file)
    with pytest.raises(CommandError, match="already exists"):
        save(file)
    with pytest.raises(CommandError, match="already a school"):
        restore(file)

    Teacher.objects.all().delete()
    restore(file)
    assert Teacher.objects.get() == teacher


def test_a_backup_that_fails_leaves_the_last_one_alone(file, monkeypatch):
    def fail(*arguments):
        raise OSError("No space left on device")

    file.write_text("last night's")
    monkeypatch.setattr(archive, "write_manifest", fail)
    with pytest.raises(OSError, match="No space"):
        save(file, overwrite=True)
    assert [path.read_text() for path in file.parent.iterdir()] == ["last night's"]


def test_a_file_damaged_anywhere_is_refused_or_reads_the_same(file, student):
    def contents():
        with archive.checked(file) as (zipped, manifest):
            return manifest, [list(archive.read_rows(zipped, name)) for name in manifest.tables]

    save(file)
    whole, expected, refused = file.read_bytes(), contents(), 0
    places = range(0, len(whole), 17)
    for place in places:
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 0x21]) + whole[place + 1 :])
        try:
            # Some of a zip's bytes, such as its dates, carry nothing of ours.
            assert contents() == expected
        except CommandError:
            refused += 1
    assert refused > len(places) / 2

    for length in (0, 100, len(whole) - 1):
        file.write_bytes(whole[:length])
        with pytest.raises(CommandError, match="damaged"):
            restore(file, overwrite=True)


def lose_the_classes(manifest, members):
    members["tables/classroom_schoolclass.jsonl"] = b""


def lose_the_classes_with_a_true_checksum(manifest, members):
    lose_the_classes(manifest, members)
    manifest["tables"]["classroom_schoolclass"]["sha256"] = hashlib.sha256().hexdigest()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lose_the_classes, "damaged"),
        (lose_the_classes_with_a_true_checksum, "does not fit"),
        (lambda manifest, _: manifest["tables"].pop("games_move"), "does not fit"),
        (lambda manifest, _: manifest["tables"]["games_move"].update(last_id=2**63), "damaged"),
        (lambda manifest, _: manifest.update(format="one"), "damaged"),
        (lambda manifest, _: manifest.update(format=archive.FORMAT + 1), "newer Cardinal"),
        (lambda manifest, _: manifest.update(format=99, tables="reshaped"), "newer Cardinal"),
        (lambda manifest, _: manifest["migrations"].append(["games", "9999"]), "newer Cardinal"),
    ],
)
def test_a_restore_that_cannot_finish_changes_nothing(file, student, change, complaint):
    save(file)
    rewrite(file, change)
    factories.make_class(name="Added since")
    before = every_row()

    with pytest.raises(CommandError, match=complaint):
        restore(file, overwrite=True)

    assert every_row() == before


def test_nothing_is_restored_under_a_running_server(file):
    save(file)
    with locks.serving(), pytest.raises(CommandError, match="Stop its servers"):
        restore(file)


def test_an_older_backup_is_migrated_as_it_is_restored(file, before_games_existed):
    assert "games_game" not in save(file).tables
    restore(file, overwrite=True)
    assert not schema.pending()
    assert (Teacher.objects.count(), Game.objects.count()) == (1, 0)


def test_the_first_format_can_still_be_read(file):
    rows = b'[7,"a column since dropped","games","move"]\n'
    table = {
        "columns": ["id", "name", "app_label", "model"],
        "rows": 1,
        "sha256": hashlib.sha256(rows).hexdigest(),
        "last_id": 7,
    }
    manifest = {
        "format": 1,
        "cardinal": "0.1.0",
        "made_at": "2026-01-01T00:00:00Z",
        "migrations": [["contenttypes", "0001_initial"]],
        "tables": {"django_content_type": table},
    }
    with ZipFile(file, "w") as zipped:
        zipped.writestr("manifest.json", json.dumps(manifest))
        zipped.writestr("tables/django_content_type.jsonl", rows)

    restore(file)

    assert ContentType.objects.get(pk=7).model == "move"
    assert not schema.pending()


@only_on_sqlite
def test_an_upgrade_is_preceded_by_a_backup_that_restores(before_games_existed):
    startup.migrate()
    assert not schema.pending()
    factories.make_class()

    [copy] = safety_copies.folder().glob("before-upgrade-*")
    restore(copy, overwrite=True)
    assert (Teacher.objects.count(), SchoolClass.objects.count()) == (1, 0)


@only_on_sqlite
def test_a_database_too_damaged_to_open_is_replaced_and_kept(file, teacher):
    save(file)
    connection.close()
    connection.settings_dict["NAME"].write_bytes(b"scrambled" * 1000)

    with pytest.raises(CommandError, match="--overwrite"):
        restore(file)
    restore(file, overwrite=True)

    assert Teacher.objects.get() == teacher
    kept = safety_copies.folder().glob("before-restore-*")
    assert b"scrambled" * 1000 in [copy.read_bytes() for copy in kept]


def test_safety_copies_go_after_a_month_and_a_teachers_own_stay(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for name, days in {"before-upgrade-a": 31, "before-upgrade-b": 29, "mine.zip": 400}.items():
        (safety_copies.folder() / name).touch()
        os.utime(safety_copies.folder() / name, (time.time() - days * 86400,) * 2)
    tasks.tidy_up()
    left = {copy.name for copy in safety_copies.folder().iterdir()}
    assert left == {"before-upgrade-b", "mine.zip"}


def test_what_a_killed_restore_left_is_tidied_away(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "restoring-x").mkdir()
    (tmp_path / "restoring-x" / "cardinal.sqlite3").touch()
    tasks.tidy_up()
    assert not (tmp_path / "restoring-x").exists()
