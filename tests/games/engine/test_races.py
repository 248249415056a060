"""Clicks that arrive together, each on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from games.home import rooms
from games.lessons import controls
from games.live import presence
from games.models import Game, Lesson, Place
from tests import factories

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def children(school_class):
    children = [factories.make_student(school_class, name) for name in ("Ada", "Ben", "Cy", "Di")]
    presence.mark_seen([child.pk for child in children])
    return children


def all_press(people, url, data=None):
    """Where each is sent."""
    together = Barrier(len(people))

    def press(client):
        together.wait()
        try:
            return client.post(url, data).url
        finally:
            connection.close()

    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(press, [factories.client_for(person) for person in people]))


def test_two_teachers_seat_the_class_once(teacher, school_class, children):
    url = reverse("games:start_lesson", args=[school_class.pk])
    all_press([teacher] * 4, url, {"game": "factor_match", "how": "random"})
    assert Lesson.objects.get().games.get().seats.count() == 4
    assert school_class.assignments.count() == 1


def test_a_group_that_all_press_again_gets_one_game(school_class, children):
    game = controls.start(factories.make_assignment(school_class)).games.get()
    factories.play_out(game)
    presence.mark_seen([child.pk for child in children])
    assert len(set(all_press(children, reverse("games:again", args=[game.pk])))) == 1
    assert (Game.objects.count(), Place.objects.count()) == (2, 4)


def test_classmates_who_all_press_again_get_one_game(children):
    game = factories.make_game(*children)
    factories.play_out(game)
    presence.mark_seen([child.pk for child in children], [seat.pk for seat in game.seats.all()])
    assert len(set(all_press(children, reverse("games:again", args=[game.pk])))) == 1
    assert Game.objects.exclude(pk=game.pk).get().seats.count() == 4


def test_classmates_who_ask_at_once_meet_in_one_room(school_class, children):
    url = reverse("games:start", args=[factories.make_assignment(school_class).pk])
    all_press(children, url, {"classmates": "yes"})
    assert Game.objects.get().seats.count() == 4


def test_a_room_that_everyone_starts_is_dealt_once(school_class, children):
    assignment = factories.make_assignment(school_class)
    [room] = {rooms.play_classmates(child, assignment) for child in children}
    before = Game.objects.get().sequence
    all_press(children, reverse("games:start_room", args=[room.pk]))
    assert Game.objects.values_list("status", "sequence").get() == ("playing", before + 1)


def test_a_double_click_deals_one_game_against_bots(school_class, children):
    url = reverse("games:start", args=[factories.make_assignment(school_class).pk])
    all_press([children[0]] * 4, url)
    assert Game.objects.count() == 1
