"""A school's network is unreliable, and a child never loses their cards to it."""

import pytest
from playwright.sync_api import expect

from games.engine import writer
from games.models import Claim, Move
from tests import factories
from tests.browser.accessibility import violations
from tests.browser.factor_match_player import FactorMatchPlayer


@pytest.fixture
def children(transactional_db, school_class):
    return [factories.make_student(school_class, name) for name in ("Ada", "Ben")]


@pytest.fixture
def game(children):
    game = factories.make_game(*children)
    factories.rig(game, hands=(("25", "35", "42"), ("49", "121")), played=("48",))
    return game


@pytest.fixture
def sit_down(open_page, game):
    def seated(student, socket=None):
        page = open_page(student, "/healthz")
        if socket:
            page.route_web_socket("**/socket*", socket)
        page.goto(f"/games/{game.pk}")
        return FactorMatchPlayer(page)

    return seated


def test_a_game_is_played_to_a_win_with_websockets_blocked(sit_down, children, game):
    factories.rig(game, hands=(("35", "42"), ("49", "121")))
    ada = sit_down(children[0], socket=lambda socket: socket.close())
    # Some filters accept the socket and then pass nothing along it.
    ben = sit_down(children[1], socket=lambda socket: None)

    ada.play(42, 6)
    ben.play(49, 7)
    ada.play(35, 7)

    expect(ada.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ben.page.get_by_role("heading", name="Ada wins")).to_be_visible()
    assert Move.objects.count() == 3


def test_a_move_whose_answer_is_lost_lands_once_and_shows_no_error(sit_down, children):
    heard = []

    def goes_deaf_after_the_first_board(socket):
        def pass_on(frame):
            if not heard:
                socket.send(frame)
            heard.append(frame)

        socket.connect_to_server().on_message(pass_on)

    ada = sit_down(children[0], socket=goes_deaf_after_the_first_board)
    while not heard:
        ada.page.wait_for_timeout(50)

    ada.play(42, 6)

    assert ada.hand == ["25", "35"]
    assert Move.objects.count() == 1
    assert ada.page.text_content("#refused") == ""


def test_a_move_made_while_the_server_is_down_lands_when_it_returns(sit_down, children, server):
    ada, ben = map(sit_down, children)
    ada.wait_for_turn()
    server.kill()
    expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    ada.pick(42)
    ada.press(6)
    ada.press(7)
    assert ada.hand == ["25", "35", "42"]

    server.start()

    ben.wait_for_turn()
    assert (ben.target, ben.hand) == (42, ["49", "121"])
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()
    assert Move.objects.count() == 1
    assert not Claim.objects.exclude(find_ms=None, answer_ms=None).exists()


def test_a_double_click_answers_once_however_fast_the_server_is(sit_down, children):
    ada = sit_down(children[0])
    ada.wait_for_turn()
    pile = ada.page.locator("#draw").bounding_box()
    ada.page.mouse.move(pile["x"] + pile["width"] / 2, pile["y"] + pile["height"] / 2)

    for click_count in (1, 2):
        ada.page.mouse.down(click_count=click_count)
        ada.page.mouse.up(click_count=click_count)
        expect(ada.page.locator("#verdict")).to_contain_text("Look again")

    ada.play(42, 6)
    assert Claim.objects.filter(kind="missed_match").count() == 1


def test_times_are_kept_unless_the_game_was_paused(sit_down, children, game):
    ada, ben = map(sit_down, children)
    ada.wait_for_turn()
    writer.set_paused(game.pk, True)
    expect(ada.page.get_by_role("heading", name="Paused")).to_be_visible()
    assert not violations(ada.page)
    writer.set_paused(game.pk, False)

    ada.play(42, 6)
    ben.play(49, 7)

    hers, his = Claim.objects.filter(kind="call").order_by("pk")
    assert (hers.find_ms, hers.answer_ms) == (None, None)
    assert his.find_ms > 0
    assert his.answer_ms > 0


def test_a_browser_that_is_too_old_is_told_so_and_sees_no_board(open_page, student):
    game = factories.make_game(student, "easy")
    page = open_page(student, "/healthz")
    page.add_init_script("delete Array.prototype.findLastIndex")
    page.goto(f"/games/{game.pk}", wait_until="commit")
    expect(page.get_by_role("heading", name="This browser is too old")).to_be_visible()
