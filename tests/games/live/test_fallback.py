"""The two routes that a page uses when it has no socket."""

import json

import pytest

from classroom.classes import students
from games.lessons import controls
from games.live import presence
from games.models import Move
from games.rules.protocol import BotLevel
from tests import factories
from tests.sockets import attribute

RIGHT = json.dumps({"prompt": 1, "move": {"action": "play", "card": 42, "factor": 6, "partner": 7}})


def post(student, game, body):
    return factories.client_for(student).post(f"/games/{game.pk}/move", body, "text/plain")


def test_polling_sends_a_board_only_when_the_page_is_behind(game, ada, ben):
    his = factories.client_for(ben)
    have = {"have": attribute(his.get(f"/games/{game.pk}").text, "sequence")}
    assert his.get(f"/games/{game.pk}/board", have).status_code == 204

    post(ada, game, RIGHT)

    assert "data-due" in his.get(f"/games/{game.pk}/board", have).text


def test_a_repeated_post_is_applied_once(game, ada):
    first, second = post(ada, game, RIGHT), post(ada, game, RIGHT)

    assert attribute(first.text, "target") == "42"
    assert (second.status_code, attribute(second.text, "code")) == (400, "stale")
    assert Move.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "code"), [("{", "malformed"), (" " * 5000 + RIGHT, "too_big")], ids=["cut", "long"]
)
def test_a_bad_post_is_told_why(game, ada, body, code):
    response = post(ada, game, body)

    assert (response.status_code, attribute(response.text, "code")) == (400, code)
    assert not Move.objects.exists()


def test_a_child_who_has_moved_class_is_not_called_back_to_the_old_lesson(ada, ben, school_class):
    presence.mark_seen([ada.pk, ben.pk])
    factories.play_out(controls.start(factories.make_assignment(school_class)).games.get())
    students.move_students([ada], factories.make_class())
    ada.refresh_from_db()
    homework = factories.make_game(ada, BotLevel.EASY)

    assert factories.client_for(ada).get(f"/games/{homework.pk}").status_code == 200
