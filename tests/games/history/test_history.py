from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom import clock
from classroom.classes import students
from classroom.models import School
from games.engine import writer
from games.history import retention
from games.home import rooms
from games.lessons import controls
from games.models import Claim, Game, Lesson, Move
from games.signals import history_changed
from tests import factories
from tests.rows import clear_away


@pytest.fixture
def client(teacher):
    return factories.client_for(teacher)


@pytest.fixture
def list_url(school_class):
    return reverse("games:history", args=[school_class.pk])


def test_voiding_asks_first_keeps_the_log_and_tells_the_reports(client, game, ada, ben, list_url):
    told = []

    def listen(student_ids, **rest):
        told.append(student_ids)

    history_changed.connect(listen)
    factories.make_move(game, ada)
    void = reverse("games:void", args=[game.pk], query={"student": ada.pk})
    assert "Only Ben’s" in client.get(void).text
    assert not Game.objects.get().voided

    for _double_click in range(2):
        assert client.post(void).url == f"{list_url}?student={ada.pk}"
    assert Game.objects.values_list("voided", "status").get() == (True, "stopped")
    assert Claim.objects.exists()
    client.post(reverse("games:restore", args=[game.pk]))
    assert not Game.objects.get().voided
    assert told == [[ada.pk, ben.pk]] * 2


def test_the_list_can_be_narrowed_to_one_child(client, game, ada, school_class, list_url):
    cy = factories.make_student(school_class, "Cy")
    with_cy = factories.make_game(ada, cy)
    assert list(client.get(list_url, {"student": cy.pk}).context["page"]) == [with_cy]
    assert list(client.get(list_url, {"student": "x", "page": "y"}).context["page"]) == [
        with_cy,
        game,
    ]


def test_an_erased_child_leaves_a_game_without_a_name(client, game, ben, list_url):
    students.erase_student(ben)
    assert "Ada, A former student" in client.get(list_url).text


@pytest.mark.parametrize("name", ["history", "assignments"])
def test_a_long_list_takes_no_more_queries_than_a_short_one(client, game, ada, ben, name):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert (
                "Practice" in client.get(reverse(f"games:{name}", args=[ada.school_class_id])).text
            )
        return len(made)

    few = queries()
    for _ in range(8):
        writer.stop(factories.make_game(ada, ben).pk)
    assert queries() == few


def test_retention_deletes_old_games_with_their_log_and_keeps_the_rest(
    game, ada, ben, time_machine
):
    factories.make_move(game, ada)
    controls.end(controls.start(game.assignment))
    time_machine.move_to(timezone.now() + timedelta(days=40))
    recent = factories.make_game(ada, ben)
    time_machine.shift(timedelta(days=330))
    assert retention.apply_retention() == 0

    School.objects.create(pk=1, retention_months=12)
    assert retention.apply_retention() == 1
    assert list(Game.objects.all()) == [recent]
    clear_away()
    assert not any(model.objects.exists() for model in (Move, Claim, Lesson))


def test_a_days_games_expire_together_at_the_schools_midnight(ada, ben, time_machine):
    School.objects.create(pk=1, retention_months=1, time_zone="Asia/Tokyo")
    time_machine.move_to(datetime(2031, 3, 7, 1, tzinfo=UTC))
    factories.make_game(ada, ben)
    time_machine.move_to(datetime(2031, 4, 7, 14, 30, tzinfo=UTC))
    assert retention.apply_retention() == 0
    time_machine.shift(timedelta(hours=1))
    assert retention.apply_retention() == 1


def test_erasing_a_child_deletes_the_games_that_no_other_child_played(ada, ben):
    shared, bens = factories.make_game(ada, ben), factories.make_game(ben, "easy")
    factories.make_move(factories.make_game(ada, rules_name="quick_check"), ada)
    factories.make_game(ada, "easy")
    students.erase_student(ada)
    assert set(Game.objects.all()) == {shared, bens}
    clear_away()
    assert not Move.objects.exists()
    students.erase_student(ben)
    assert not Game.objects.exists()


def test_a_month_before_the_31st_is_the_end_of_a_short_month():
    assert (
        clock.months_before(datetime(2031, 3, 31, tzinfo=UTC), 13).date().isoformat()
        == "2030-02-28"
    )


def test_what_everyone_has_walked_away_from_is_closed(game, ada, school_class, time_machine):
    lesson = controls.start(game.assignment)
    room = rooms.play_classmates(ada, factories.make_assignment(school_class))

    def still_open():
        retention.close_abandoned()
        return {*Game.objects.filter(ended_at=None), *Lesson.objects.filter(ended_at=None)}

    assert still_open() == {game, room, lesson}
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    assert still_open() == {game}
    time_machine.shift(timedelta(days=15))
    assert still_open() == set()
    assert list(Game.objects.all()) == [game]
