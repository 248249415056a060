"""Deleting a class costs the children who are still at the school nothing."""

import pytest
from django.urls import reverse

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up, rebuild
from classroom.classes import school_classes, students
from classroom.models import SchoolClass, Student
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Game, Lesson
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.classroom.pages import give_secret, url, who_is_playing, words
from tests.rows import clear_away, every_row


@pytest.fixture
def next_year(db):
    return school_classes.make_class(factories.make_teacher(), "Year 6")


@pytest.fixture
def shared_game(ada, ben, next_year):
    """Ada and Ben play in a lesson, Ada plays alone, and then Ben moves up."""
    presence.mark_seen([ada.pk, ben.pk])
    game = controls.start(factories.make_assignment(ada.school_class, title="Sixes")).games.get()
    factories.play_out(game)
    take_check(ada, facts(6, right=True))
    catch_up()
    students.move_students([ben], next_year)
    ben.refresh_from_db()
    return game


def test_a_child_who_moved_on_keeps_every_answer_in_reports_and_exports(
    as_teacher, school_class, ben, next_year, shared_game
):
    before = figures_for([ben])[0].totals
    as_teacher.post(url("delete_class", school_class))
    clear_away()
    rebuild()

    assert figures_for([ben])[0].totals == before
    log = factories.client_for(next_year.teachers.get()).post(
        reverse("analytics:export_class", args=[next_year.pk]), {"contents": "log"}
    )
    assert b"".join(log.streaming_content).count(b"Sixes") == before.claims > 0


def test_the_game_replays_for_the_child_and_their_new_teacher_alone(
    as_teacher, school_class, ben, next_year, shared_game
):
    as_teacher.post(url("delete_class", school_class))
    replay = reverse("games:replay", args=[shared_game.pk])
    child, new_teacher = map(factories.client_for, (ben, next_year.teachers.get()))

    assert replay in child.get(reverse("games:my_games")).text
    assert replay in new_teacher.get(reverse("analytics:student_report", args=[ben.pk])).text
    assert [each.get(replay).status_code for each in (child, new_teacher, as_teacher)] == [
        200,
        200,
        404,
    ]
    assert child.post(reverse("games:again", args=[shared_game.pk])).url == reverse("games:home")


def test_a_new_teacher_sees_only_their_own_students_hand(school_class, ada, ben, next_year):
    game = factories.make_game(ada, ben)
    factories.play_out(game)
    students.move_students([ada], factories.make_class())
    students.move_students([ben], next_year)
    school_classes.delete_class(school_class)

    teacher = factories.client_for(next_year.teachers.get())
    page = teacher.get(reverse("games:replay", args=[game.pk]), {"step": 1}).context
    assert page["whose_hand"] == "Ben O."
    assert {claim.student for line in page["lines"] for claim in line.claims} == {ben}


def test_all_else_of_the_class_goes(as_teacher, school_class, ada, ben, shared_game):
    as_teacher.post(url("delete_class", school_class))
    clear_away()

    assert (list(Student.objects.all()), list(Game.objects.all())) == ([ben], [shared_game])
    assert [each.title for each in Assignment.objects.all()] == ["Sixes"]
    assert not Lesson.objects.exists()
    assert not [trace for trace in ("Year 5", "Lovelace") if trace in str(every_row())]
    assert as_teacher.get(url("class", school_class)).status_code == 404
    assert "No class has that code" in words(
        as_teacher.post(url("join"), {"code": school_class.code})
    )


def test_a_class_that_holds_nobodys_games_leaves_no_row(school_class, ada):
    take_check(ada, facts(6, right=True))
    school_classes.delete_class(school_class)
    clear_away()
    assert not SchoolClass.with_deleted.exists()


def test_the_last_of_a_class_goes_with_its_last_game(school_class, ben, next_year, shared_game):
    school_classes.delete_class(school_class)
    clear_away()
    assert SchoolClass.with_deleted.count() == 2

    students.erase_student(ben)
    clear_away()
    assert list(SchoolClass.with_deleted.all()) == [next_year]


def test_a_child_with_a_second_class_makes_it_their_home(as_teacher, school_class, ada, next_year):
    students.enrol(ada, next_year)
    guest = factories.make_student(next_year, "Cy")
    students.enrol(guest, school_class)
    page = words(as_teacher.get(url("delete_class", school_class)))
    assert "No student is erased" in page
    assert "2 students have another class" in page
    assert "1 of them signs in with this class’s code" in page

    as_teacher.post(url("delete_class", school_class))
    assert set(next_year.students.all()) == {ada, guest}
    ada.refresh_from_db()
    assert who_is_playing(give_secret(ada).client) == ada


def test_the_question_names_who_is_erased_and_counts_who_is_not(
    as_teacher, school_class, shared_game
):
    page = words(as_teacher.get(url("delete_class", school_class)))
    assert f"Delete Year 5 ({school_class.spaced_code}) for good?" in page
    assert "as they have no other class: Ada Lovelace." in page
    assert "1 student has another class, and keeps the games and answers from this one" in page
