"""Waiting questions are a house rule: on for new work, and off for what was stored before them."""

import pytest
from django.urls import reverse

from games import catalogue
from games.assignments import actions
from games.lessons import controls
from games.models import Assignment
from games.waiting.offers import USUAL_AMOUNT, Amount
from tests import factories

PLAIN = {"game": "factor_match", "who": "class", "focus": "none"}


@pytest.fixture
def client(teacher):
    return factories.client_for(teacher)


@pytest.mark.parametrize(
    ("sent", "stored"), [({}, USUAL_AMOUNT), ({"waiting_questions": "off"}, Amount.OFF)]
)
def test_a_new_assignment_has_them_unless_the_teacher_says_not(client, school_class, sent, stored):
    client.post(reverse("games:new_assignment", args=[school_class.pk]), PLAIN | sent)
    assert Assignment.objects.get().waiting_questions == stored


def test_editing_or_copying_an_assignment_leaves_them_as_they_were(client, school_class):
    old = factories.make_assignment(school_class, waiting_questions=Amount.OFF)
    client.post(reverse("games:edit_assignment", args=[old.pk]), PLAIN | {"title": "Renamed"})
    old.refresh_from_db()
    assert (old.title, old.waiting_questions) == ("Renamed", Amount.OFF)
    assert actions.copy(old, school_class).waiting_questions == Amount.OFF


def test_a_new_lesson_has_them_though_the_last_was_played_without(school_class):
    factories.make_assignment(school_class, listed=False, waiting_questions=Amount.OFF)
    plain = controls.plain_game(school_class, catalogue.entries()["factor_match"])
    assert plain.waiting_questions == USUAL_AMOUNT


def test_a_lesson_on_the_standard_rules_can_do_without(client, school_class):
    sent = {"game": "factor_match", "how": "random", "waiting_questions": "off"}
    client.post(reverse("games:start_lesson", args=[school_class.pk]), sent)
    assert school_class.lessons.get().assignment.waiting_questions == Amount.OFF


def test_new_groups_do_not_bring_them_back_to_a_lesson_that_does_without(client, school_class):
    address = reverse("games:start_lesson", args=[school_class.pk])
    client.post(address, {"game": "factor_match", "how": "random", "waiting_questions": "off"})
    assert client.get(address).context["form"]["waiting_questions"].value() == Amount.OFF
