import re

import pytest
from django.urls import reverse

from games import catalogue
from games.engine import writer
from games.engine.snapshot import Snapshot
from games.models import Game, Move
from tests import factories
from tests.classroom.pages import without_tokens
from tests.factories import client_for, make_move


def replay_page(person, game, **query):
    return client_for(person).get(reverse("games:replay", args=[game.pk]), query)


def hand_on(page):
    return re.findall(r'data-face="(\w+)"', re.search(r'class="hand">.*', page.text)[0])


@pytest.fixture
def stopped(ada, ben):
    """Ada asked to draw while she held a match, then played it; then the game was stopped."""
    game = factories.make_game(ada, ben, deck=[str(6 * n) for n in (2, 3, 4, 5, 6, 7, 8, 9)] * 5)
    game.hands = Snapshot.load(game.pk).state.hands
    make_move(game, ada, {"action": "draw"})
    make_move(game, ada)
    make_move(game, ben)
    writer.stop(game.pk)
    return game


def test_a_teacher_sees_each_movers_hand_claim_and_missed_plays(stopped, teacher):
    first, third = (replay_page(teacher, stopped, step=step) for step in (1, 3))

    assert "Asked to <strong>draw</strong>" in first.text
    assert "Plays that were open" in first.text
    assert [hand_on(first), hand_on(third)] == [list(hand) for hand in stopped.hands]


def test_a_child_sees_their_own_hand_and_no_one_elses_claims(stopped, ben):
    for step in (1, 2, 3):
        page = replay_page(ben, stopped, step=step)
        assert hand_on(page) == list(stopped.hands[1])
        assert "Asked to" not in page.text
        assert "a mistake" not in page.text


def test_a_claim_links_to_its_own_move(stopped, teacher):
    move = Move.objects.order_by("sequence").last()

    assert "Move 3 of 3: Ben" in replay_page(teacher, stopped, move=move.pk).text


@pytest.mark.parametrize("step", ["0", "99", "-1", "abc"])
def test_a_step_that_is_not_there_opens_the_first(stopped, teacher, step):
    assert "Move 1 of 3" in replay_page(teacher, stopped, step=step).text


def test_a_game_in_progress_has_no_replay(game, ada):
    assert replay_page(ada, game).status_code == 404


def test_a_voided_game_is_hidden_from_the_child_but_not_the_teacher(stopped, ada, teacher):
    Game.objects.update(voided=True)

    assert replay_page(ada, stopped).status_code == 404
    assert "Voided" in replay_page(teacher, stopped).text


def test_a_game_still_replays_after_a_player_is_erased(stopped, ada, teacher):
    ada.delete()

    page = replay_page(teacher, stopped, step=3)

    assert hand_on(page) == list(stopped.hands[1])
    assert "A former student" in page.text
    assert "Ada" not in without_tokens(page.text)


@pytest.mark.parametrize("name", catalogue.entries())
def test_every_step_of_every_game_can_be_shown(name, school_class, teacher):
    seats = min(catalogue.entries()[name].rules.seats)
    students = [factories.make_student(school_class) for _ in range(seats)]
    game = factories.make_game(*students, rules_name=name)
    factories.play_out(game)
    client, moves = client_for(teacher), game.moves.count()

    for step in range(1, moves + 2):
        page = client.get(reverse("games:replay", args=[game.pk]), {"step": step})
        assert (f"Move {step} of {moves}" if step <= moves else "The end") in page.text
