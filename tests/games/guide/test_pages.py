"""The guide's routes, where it is offered, and the rules pages."""

import html
import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from games.lessons import controls
from games.live import presence
from games.rules.protocol import BotLevel
from tests import factories

pytestmark = pytest.mark.django_db

GAMES = ["factor_match", "equivalence"]
GUIDE = reverse("games:guide", args=["factor_match"])


def said(page, name):
    return html.unescape(re.search(rf'data-{name}="(.*?)"', page.split('id="board"')[1])[1])


def words(page):
    return " ".join(strip_tags(page.split('id="main"')[-1]).split())


def send(browser, page, move, name="factor_match"):
    message = {"prompt": int(said(page, "prompt")), "move": move}
    return browser.post(reverse("games:guide_move", args=[name]), message, "application/json")


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_guide_stores_nothing_and_ends_at_the_childs_own_game(student, name):
    assignment = factories.make_assignment(student.school_class, name)
    browser = factories.client_for(student)
    with CaptureQueriesContext(connection) as queries:
        page = browser.get(reverse("games:guide", args=[name]), {"then": assignment.pk}).text
        assert reverse("games:start", args=[assignment.pk]) in page
        while "coach last" not in page:
            before = page
            page = send(browser, page, json.loads(said(page, "asks")) or {}, name).text
            assert int(said(page, "step")) == int(said(before, "step")) + 1
            assert int(said(page, "sequence")) > int(said(before, "sequence"))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_wrong_call_gets_the_games_own_reason_and_the_step_can_still_be_done(client):
    page = client.get(GUIDE, {"step": 3}).text
    page = send(client, page, {"action": "play", "card": 12, "factor": 2}).text
    assert "2 × 20 = 40 is true" in words(page)
    assert said(page, "step") == "3"
    assert said(send(client, page, json.loads(said(page, "asks"))).text, "step") == "4"


def test_a_step_to_try_alone_points_the_way_after_a_miss(client):
    page = client.get(GUIDE, {"step": 6}).text
    assert "data-points" not in page
    assert "data-points" in send(client, page, {"action": "draw"}).text


@pytest.mark.parametrize("step", ["0", "99", "-1", "two", ""])
def test_a_step_that_does_not_exist_starts_the_guide_again(client, step):
    assert said(client.get(GUIDE, {"step": step}).text, "step") == "1"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("{", "malformed"),
        ({"prompt": 0, "move": {"action": "dance"}}, "malformed"),
        ({"prompt": 9, "move": {}}, "over"),
        ({"prompt": 99, "move": {}}, "over"),
    ],
)
def test_a_message_that_cannot_be_answered_is_refused_with_a_reason(client, body, code):
    answer = client.post(f"{GUIDE}/move", body, "application/json")
    assert (answer.status_code, f'data-code="{code}"' in answer.text) == (400, True)


def test_word_that_the_child_is_still_working_does_not_move_the_guide_on(client):
    assert send(client, client.get(GUIDE, {"step": 2}).text, None).status_code == 204


def test_a_game_with_no_guide_has_no_such_page(client):
    assert client.get(reverse("games:guide", args=["quick_check"])).status_code == 404


def test_home_offers_each_guide_until_the_child_has_played_that_game(student):
    def offered():
        page = factories.client_for(student).get(reverse("games:home")).text
        return set(re.findall(r"how-to-play/(\w+)/guide", page))

    for name in [*GAMES, "quick_check"]:
        factories.make_assignment(student.school_class, name)
    assert offered() == set(GAMES)
    factories.make_game(student, BotLevel.EASY)
    assert offered() == {"equivalence"}


def test_a_lesson_calls_a_child_out_of_the_guide_and_the_teacher_projects_it(teacher, student):
    browser, rules = factories.client_for(student), reverse("games:how_to_play", args=GAMES[:1])
    assert GUIDE in browser.get(rules).text
    poll = re.search(r'hx-get="(/play/follow.*?)"', browser.get(GUIDE).text)[1]
    presence.mark_seen([student.pk])
    game = controls.start(factories.make_assignment(student.school_class)).games.get()

    called_to = browser.get(html.unescape(poll), headers={"HX-Request": "true"})["HX-Redirect"]
    assert called_to == reverse("games:play", args=[game.pk])
    assert browser.get(GUIDE, follow=True).redirect_chain[-1][0] == called_to
    assert GUIDE not in browser.get(rules).text

    projector = factories.client_for(teacher)
    assert GUIDE in projector.get(reverse("games:lesson", args=[student.school_class_id])).text
    # A page that claimed to be a child's would send the teacher's other tabs away.
    assert 'data-viewer=""' in projector.get(GUIDE).text


@pytest.mark.parametrize("name", GAMES)
def test_a_child_gets_pictures_and_an_adult_every_rule_and_ruling(teacher, student, name):
    url = reverse("games:how_to_play", args=[name])
    for_child = factories.client_for(student).get(url).text
    assert for_child.count("<figure") == 6
    assert len(re.findall(r"[A-Za-z’]{2,}", words(for_child))) < 60
    for adult in (factories.client_for(teacher), Client()):
        assert re.search(
            "The game’s own rules .* Rulings .* reconstruction", words(adult.get(url).text)
        )
