"""What is deleted is out of sight at once, and leaves the disk in short steps."""

import math
import sqlite3
from contextlib import closing, contextmanager
from itertools import islice, pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.urls import reverse

from analytics.totals.catch_up import catch_up
from cardinal import tasks
from classroom import batches, housekeeping
from classroom.classes import school_classes, students
from classroom.classes.merging import merge_students
from classroom.models import Student
from games.assignments import actions
from games.engine import writer
from games.history import deleting
from games.lessons import controls
from games.live import presence
from games.models import Claim, Game, Move, Seat
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.analytics.stored import assert_a_rebuild_changes_nothing
from tests.classroom.pages import words
from tests.rows import clear_away, every_row

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite's one writer")


@pytest.fixture
def homework(school_class, ada, ben):
    """Ada takes two checks and Ben one, and they play a few moves of a lesson."""
    homework = factories.make_assignment(school_class, "quick_check", title="Sevens")
    for child in (ada, ada, ben):
        take_check(child, facts(7, right=False, partners=[3, 4]), assignment=homework)
    presence.mark_seen([ada.pk, ben.pk])
    lesson = controls.start(factories.make_assignment(school_class))
    factories.play_out(lesson.games.get(), moves=4)
    controls.end(lesson)
    catch_up()
    return homework


@pytest.fixture(params=["child", "assignment", "class", "duplicate"])
def delete(request, homework, ada, ben):
    return {
        "child": lambda: students.erase_student(ada),
        "assignment": lambda: actions.delete(homework),
        "class": lambda: school_classes.delete_class(ada.school_class),
        "duplicate": lambda: merge_students(ben, ada),
    }[request.param]


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(batches, "ROWS_A_STEP", 3)
    monkeypatch.setattr(deleting, "GAMES_A_STEP", 1)
    monkeypatch.setattr(deleting, "GAMES_MERGED_A_STEP", 1)


def test_no_page_or_export_changes_when_the_rows_go(teacher, school_class, ben, homework, delete):
    as_teacher, as_ben = factories.client_for(teacher), factories.client_for(ben)
    of_the_class = ["class_report", "claims", "progress", "lesson_starter", "parents_pages"]
    pages = [
        *(reverse(f"analytics:{name}", args=[school_class.pk]) for name in of_the_class),
        *(reverse(f"games:{name}", args=[school_class.pk]) for name in ("history", "assignments")),
        *(reverse("games:replay", args=[game.pk]) for game in Game.objects.exclude(lesson=None)),
        reverse("analytics:student_games", args=[ben.pk]),
        reverse("classroom:class", args=[school_class.pk]),
    ]

    def everything_seen():
        catch_up()
        seen = {page: words(as_teacher.get(page)) for page in pages}
        seen["own games"] = words(as_ben.get(reverse("games:my_games")))
        export = reverse("analytics:export_class", args=[school_class.pk])
        seen["log"] = as_teacher.post(export, {"contents": "log"}).getvalue().count(b"\n")
        return seen

    before = everything_seen()
    delete()
    at_once, rows = everything_seen(), every_row()
    clear_away()
    assert every_row() != rows
    assert everything_seen() == at_once != before


def test_a_deletion_that_is_cut_short_at_every_step_ends_the_same(delete, small_steps):
    def what_is_left():
        left = (Student.with_deleted, Game.with_deleted, Claim.with_deleted, Move.objects)
        return [set(rows.values_list("pk")) for rows in left], set(Seat.objects.values_list())

    with transaction.atomic():
        delete()
        clear_away()
        undisturbed = what_is_left()
        transaction.set_rollback(True)

    with patch.object(batches, "take"):
        delete()
    while list(islice(deleting.clear_away(), 1)):
        catch_up()
    assert what_is_left() == undisturbed
    assert_a_rebuild_changes_nothing()


@on_sqlite
def test_no_step_grows_with_the_history(homework, ada, delete, small_steps):
    for _ in range(12):
        take_check(ada, facts(7, right=True, partners=[3, 4]), assignment=homework)
    for game in Game.objects.filter(ended_at=None):
        writer.stop(game.pk)
    catch_up()

    changed = [connection.connection.total_changes]
    with patch.object(batches, "take"):
        delete()
    changed.append(connection.connection.total_changes)
    changed += [connection.connection.total_changes for _step in deleting.clear_away()]
    assert changed[-1] - changed[0] > 100
    assert max(after - before for before, after in pairwise(changed)) < 25


def test_a_deleted_assignment_takes_its_lesson_and_leaves_the_warm_up(school_class, ada, ben):
    presence.mark_seen([ada.pk, ben.pk])
    lesson = controls.start(factories.make_assignment(school_class), warm_up=True)
    warm_ups = set(lesson.games.all())
    controls.end_warm_up(lesson)
    controls.end(lesson)
    actions.delete(lesson.assignment)
    assert not school_class.lessons.exists()
    clear_away()
    assert set(Game.with_deleted.all()) == warm_ups


def test_a_child_who_was_seated_as_they_were_erased_is_taken_out_again(ada, ben):
    students.erase_student(ada)
    shared, _alone = factories.make_game(ada, ben), factories.make_game(ada, "easy")
    clear_away()
    assert list(Game.with_deleted.all()) == [shared]
    assert list(Student.with_deleted.all()) == [ben]


def test_a_child_is_nameless_and_hidden_from_the_first_commit(homework, ada):
    with patch.object(batches, "take"):
        students.erase_student(ada)
    assert "Ada" not in str(every_row())
    assert not Student.objects.filter(pk=ada.pk)
    assert not Claim.objects.filter(student=ada)
    assert Claim.with_deleted.filter(student=ada)


@on_sqlite
@pytest.mark.django_db(transaction=True)
class TestTheDisk:
    @pytest.fixture
    def child(self, school_class, monkeypatch):
        monkeypatch.setattr(tasks, "SECONDS_A_TURN", math.inf)
        yield factories.make_student(school_class, "Featherstonehaugh")
        # Reading the files drops this process's locks on them, so later tests must connect again.
        connection.close()

    @contextmanager
    def backing_up(self):
        """Reads one moment of the database for a while, as a backup does."""
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM classroom_student").fetchall()
            yield

    def on_disk(self):
        database = Path(connection.settings_dict["NAME"])
        files = database.parent.glob(f"{database.name}*")
        return any(b"Featherstonehaugh" in file.read_bytes() for file in files)

    def test_an_erased_name_is_gone_at_once(self, child):
        assert self.on_disk()
        students.erase_student(child)
        assert not self.on_disk()

    def test_during_a_backup_nothing_waits_and_the_name_goes_afterwards(self, child):
        statements = []
        with self.backing_up():
            connection.connection.set_trace_callback(statements.append)
            students.erase_student(child)
            tasks.clear_away()
            assert not housekeeping.empty_write_ahead_log()
        assert self.on_disk()
        assert "PRAGMA wal_checkpoint(TRUNCATE)" not in statements
        tasks.clear_away()
        assert not self.on_disk()

    def test_clearing_away_waits_for_a_backup_rather_than_fill_the_log(self, child, monkeypatch):
        monkeypatch.setattr(housekeeping, "USUAL_LOG_PAGES", 0)
        take_check(child, facts(7, right=True, partners=[3]))
        with self.backing_up():
            students.erase_student(child)
            tasks.clear_away()
            assert Student.with_deleted.exists()
        tasks.clear_away()
        assert not Student.with_deleted.exists()
