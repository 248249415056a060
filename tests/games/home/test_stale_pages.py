"""A page that was left open, while things changed."""

import pytest
from django.test import Client
from django.urls import reverse

from games.engine import dealing
from games.history import past_games
from games.models import Assignment
from tests import factories
from tests.classroom.pages import without_tokens
from tests.games.lessons.screen import Screen

REACHED = "You reached your goal!"


@pytest.mark.parametrize("change", ["raise the goal", "void the game"])
def test_home_stops_saying_done(ada, ben, school_class, change):
    assignment = factories.make_assignment(school_class, goal=1)
    game = dealing.deal(assignment, [ada, ben], first_seat=0)
    factories.rig(game, hands=(("42", "25", "35"), ("121", "49")), played=("48",))
    factories.make_move(game, ada)
    screen = Screen(ada, "/play")
    drawn = screen.html
    assert REACHED in drawn
    assert screen.wait().html is drawn
    if change == "raise the goal":
        Assignment.objects.update(goal=50)
    else:
        past_games.set_voided(game, True)
    assert REACHED not in screen.wait().html


@pytest.mark.parametrize("address", ["/play", "/my-progress", "/my-games"])
def test_the_last_childs_tab_gives_way_to_the_next_child(ada, ben, address):
    screen = Screen(ada, address)
    screen.client = factories.client_for(ben)
    assert "Ada" not in without_tokens(screen.wait().html)
    assert "Hello, Ben!" in screen.html


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_form_sent_after_the_session_has_ended_leads_back_to_its_page(
    teacher, school_class, headers
):
    teacher.set_password("correct horse")
    teacher.save()
    assignment = factories.make_assignment(school_class, closed=True)
    page = reverse("games:assignment", args=[assignment.pk])
    browser, headers = Client(), headers | {"Referer": f"http://testserver{page}"}
    sent = browser.post(f"{page}/reopen", headers=headers)
    sign_in = sent.get("HX-Redirect") or sent.url
    assert "that was not done" in browser.get(sign_in).text
    secret = {"username": teacher.username, "password": "correct horse"}
    back = browser.post(sign_in, secret, follow=True)
    assert (back.status_code, back.request["PATH_INFO"]) == (200, page)
