"""Somebody else gets there between a page's check of who is asking and its work."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.urls import reverse

from analytics.totals.catch_up import catch_up
from classroom.classes import school_classes, students
from classroom.locks import lock_classes
from classroom.models import SchoolClass, Student
from classroom.signals import students_leaving
from games.assignments import actions, forms
from games.history import past_games
from games.home import views as home_views
from games.live import presence
from games.models import Game
from tests import factories
from tests.rows import clear_away, every_row
from tests.server import wait_until


@contextmanager
def just_before(module, name, interruption):
    """The next call of that function is preceded by `interruption`."""
    function = getattr(module, name)

    def interrupted(*arguments):
        setattr(module, name, function)
        interruption()
        return function(*arguments)

    with patch.object(module, name, interrupted):
        yield


def is_waiting():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()


def test_a_child_erased_while_their_home_loads_is_asked_to_sign_in(transactional_db, student):
    client = factories.client_for(student)

    def erase():
        students.erase_student(student)
        clear_away()

    with just_before(presence, "mark_seen", erase):
        assert client.get(reverse("games:home")).url == reverse("classroom:join")


def test_work_taken_from_a_child_while_their_home_loads_is_left_out(school_class, student):
    assignment = factories.make_assignment(school_class, title="Sevens", whole_class=False)
    assignment.students.add(student)
    client = factories.client_for(student)
    assert "Sevens" in client.get(reverse("games:home")).text

    with just_before(home_views, "progress_of", assignment.students.clear):
        page = client.get(reverse("games:home"))
    assert (page.status_code, "Sevens" in page.text) == (200, False)


@pytest.mark.parametrize("cleared", [False, True])
def test_the_second_of_two_teachers_finds_the_class_gone(teacher, school_class, student, cleared):
    def delete():
        school_classes.delete_class(SchoolClass.objects.get())
        if cleared:
            clear_away()

    with just_before(school_classes, "delete_class", delete):
        url = reverse("classroom:delete_class", args=[school_class.pk])
        assert factories.client_for(teacher).post(url).status_code == 404


def test_an_edit_saved_as_the_assignment_is_closed_does_not_open_it_again(teacher, school_class):
    assignment = factories.make_assignment(school_class)
    edited = {"game": "factor_match", "who": "class", "focus": "none", "title": "Renamed"}
    with just_before(forms, "lock", lambda: actions.close(assignment)):
        url = reverse("games:edit_assignment", args=[assignment.pk])
        factories.client_for(teacher).post(url, edited)

    assignment.refresh_from_db()
    assert (assignment.title, assignment.closed) == ("Renamed", True)


def test_a_name_saved_as_the_child_is_erased_is_not_written_back(teacher, student):
    with just_before(
        students, "save_details", lambda: students.erase_student(Student.objects.get())
    ):
        url = reverse("classroom:student", args=[student.pk])
        saved = factories.client_for(teacher).post(url, {"given_name": "Adaline"})
    assert saved.status_code == 404
    assert "Adaline" not in str(every_row())


def test_a_fault_that_is_no_race_is_still_an_error(student):
    client = factories.client_for(student)
    with (
        patch.object(presence, "mark_seen", side_effect=Game.DoesNotExist),
        pytest.raises(Game.DoesNotExist),
    ):
        client.get(reverse("games:home"))


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_voiding_a_game_while_its_class_is_archived_is_no_deadlock(transactional_db, school_class):
    """Archiving is held once it has the bookmark, with a game still to lock."""
    guest, ada = (
        factories.make_student(factories.make_class()),
        factories.make_student(school_class),
    )
    students.enrol(guest, school_class)
    game, voiding = factories.make_game(ada, "easy"), []

    def void():
        try:
            past_games.set_voided(game, True)
        finally:
            connection.close()

    def void_meanwhile(**signal):
        students_leaving.disconnect(void_meanwhile)
        voiding.append(pool.submit(void))
        wait_until(is_waiting)

    catch_up()
    with ThreadPoolExecutor(1) as pool:
        students_leaving.connect(void_meanwhile)
        school_classes.archive_class(school_class)
        voiding[0].result()
    assert Game.objects.values_list("voided", "status").get() == (True, "stopped")


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_a_page_that_loses_a_deadlock_is_made_again(transactional_db, teacher):
    first, second = factories.make_class(teacher), factories.make_class(teacher)
    student, colleague = factories.make_student(second), []

    def lock_both():
        with transaction.atomic(), connection.cursor() as cursor:
            # Whoever looks for the deadlock first is the one undone.
            cursor.execute("SET LOCAL deadlock_timeout = '1min'")
            lock_classes([first.pk, second.pk])
        connection.close()

    def meet_the_first_out_of_turn():
        colleague.append(pool.submit(lock_both))
        wait_until(is_waiting)
        lock_classes([first.pk])

    with (
        ThreadPoolExecutor(1) as pool,
        just_before(students, "take_out_of_play", meet_the_first_out_of_turn),
    ):
        address = reverse("classroom:erase_student", args=[student.pk])
        assert factories.client_for(teacher).post(address).status_code == 302
        colleague[0].result()
    assert not Student.objects.exists()
