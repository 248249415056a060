"""Factor Match's screen, in a real browser against a real server."""

import re

import pytest
from playwright.sync_api import expect

from games.factor_match.rules import HouseRules
from games.factor_match.rules.cards import STANDARD
from games.models import Claim, Game
from games.rules.protocol import BotLevel
from tests import factories
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.factor_match_player import FactorMatchPlayer, play_to_the_end

NAMES = ("Ada", "Ben", "Maximiliana-Rose", "Chloé", "Dev", "Eli")
BIG_HAND = " ".join([*STANDARD[:87:4], "change", "reverse", "skip"])


@pytest.fixture
def server_environment():
    # No stand-in for the seats that have no page open, however slow the machine.
    return {"CARDINAL_OFFLINE_COVER": 600}


@pytest.fixture
def sit_down(school_class, open_page):
    """Ada is to play on 48. Returns a player for each of the first `pages` hands."""

    def seated(*hands, pages=1, aids=None, browser=None, **state):
        children = [
            factories.make_student(school_class, name, **aids or {}) for name in NAMES[: len(hands)]
        ]
        game = factories.make_game(*children)
        state = {"played": ("48",), "pile": ("81", "36", "121"), **state}
        factories.rig(game, hands=tuple(tuple(hand.split()) for hand in hands), **state)
        return [
            FactorMatchPlayer(open_page(child, f"/games/{game.pk}", **browser or {}))
            for child in children[:pages]
        ]

    return seated


def logged(*columns):
    return list(Claim.objects.order_by("pk").values_list(*columns))


def hears(player, words):
    expect(player.page.locator("#announcer")).to_contain_text(words)


def test_a_whole_game_against_bots_by_keyboard_alone(student, open_page):
    game = factories.make_game(student, BotLevel.MEDIUM, BotLevel.HARD)
    player = FactorMatchPlayer(open_page(student, f"/games/{game.pk}"), keyboard=True)
    play_to_the_end(player)

    assert Game.objects.get().status == "finished"
    assert set(logged("mistake")) == {("",)}
    expect(player.page.get_by_role("button", name="Play again")).to_be_focused()


def test_one_move_logs_the_call_and_the_fact_with_their_own_times(sit_down):
    ada, ben = sit_down("25 42 49", "35 121", pages=2, browser={"reduced_motion": "no-preference"})
    # A page that was slow to load gives no times, so the timed move comes second.
    ada.play(25, 1)
    ada.play(42, 6, partner=8)
    hears(ada, "Here is the fact: 6 × 7 = 42")
    hears(ben, "Ada played 42 and called 6. Your turn!")
    ben.play(35, 7)
    hears(ada, "One card left!")
    expect(ada.page.locator("#verdict")).to_be_visible()

    assert logged("kind", "mistake")[1:3] == [("call", ""), ("completion", "wrong_fact")]
    (find, answer), (no_find, recall) = logged("find_ms", "answer_ms")[1:3]
    assert min(find, answer, recall) > 0
    assert no_find is None


def test_skip_reverse_and_change(sit_down):
    ada, ben, max_ = sit_down("25 42 change skip", "9 49 56", "14 121 reverse", pages=3)
    max_.keyboard = ben.keyboard = True
    ada.play(42, 6, along_with="skip")
    hears(ben, "Skip! You miss a turn.")
    max_.play(14, 7, along_with="reverse")
    hears(ada, "Reverse! Play goes the other way.")
    ben.play(49, 7)
    ada.change(11)
    hears(max_, "Pick a card in the 11 times table.")
    max_.play(121, 11)
    hears(max_, "You win!")
    expect(ada.page.locator(".bubble")).to_have_text(["Change to 11", "49 for 7", "121 for 11"])


def test_wrong_calls_return_the_cards_and_lead_to_a_hint_and_then_a_play(sit_down):
    (ada,) = sit_down("25 42 skip", "49")
    hint = ada.page.locator("#hint")
    ada.play(42, 7, along_with="skip")
    hears(ada, "7 × 6 = 42, but 48 is not in the 7 times table.")
    assert ada.hand == ["25", "42", "skip"]
    ada.draw()
    hears(ada, "Look again!")
    expect(hint).to_be_hidden()
    ada.play(25, 1)
    hears(ada, "48 is in the 6 times table.")
    expect(hint).not_to_contain_text("42")
    ada.play(25, 6)
    ada.play(42, 2)
    hears(ada, "Play 42 and call 6")
    ada.play(42, 6)

    assert logged("mistake", "help") == [
        ("one_card_only", ""),
        ("missed_match", ""),
        ("factor_one", ""),
        ("one_card_only", "hint"),
        ("beyond_table", "hint"),
        ("", "shown"),
        ("", "shown"),
    ]


def test_drawing_until_a_match_and_passing_with_nothing_to_draw(sit_down):
    ada, ben = sit_down("25", "49", pages=2, pile=("36",))
    ada.keyboard = True
    ada.draw()
    hears(ada, "You drew 36.")
    hears(ben, "Ada drew a card.")
    expect(ada.page.get_by_role("button", name="36")).to_be_focused()
    ada.play(36, 6)
    ben.draw()
    hears(ada, "shuffled into a new pile")
    ben.play(48, 6)
    ada.draw()
    expect(ada.page.locator("#draw")).to_have_text("Pass")


def test_without_completion_the_call_plays_the_card(sit_down):
    (ada,) = sit_down("25 42", "49", house_rules=HouseRules(complete_the_fact=False))
    ada.wait_for_turn()
    ada.pick(42)
    ada.press(6)
    expect(ada.page.locator("#target")).to_have_text("42")
    assert logged("kind") == [("call",)]


def test_a_half_made_choice_and_the_focus_survive_a_new_board(sit_down):
    (ada,) = sit_down("25 42 skip", "49")
    ada.keyboard = True
    page = ada.page
    ada.wait_for_turn()
    ada.pick("skip")
    ada.pick(42)
    ada.press(6)
    page.keyboard.type("7")

    factories.rig(Game.objects.get(), pile=("9",))
    expect(page.locator(".piles")).to_contain_text("1 left")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["42", "Skip"])
    page.keyboard.press("Enter")
    hears(ada, "Right! 6 × 7 = 42")


def test_a_double_tap_counts_once_and_a_card_can_be_put_back(sit_down):
    (ada,) = sit_down("25 42", "49", browser={"has_touch": True})
    page = ada.page
    ada.wait_for_turn()
    page.get_by_role("button", name="25").tap()
    page.get_by_role("button", name="Put it back").tap()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.get_by_role("button", name="42").dblclick()
    page.get_by_role("button", name="6", exact=True).dblclick()
    hears(ada, "Finish the fact: 6 × what = 42")
    page.get_by_role("button", name="7", exact=True).tap()
    hears(ada, "Right!")
    assert logged("answer") == [("6",), ("7",)]


@pytest.mark.parametrize("larger_text", [False, True])
def test_twenty_five_cards_and_six_players_need_no_scrolling(sit_down, larger_text):
    (ada,) = sit_down(BIG_HAND, *["49"] * 5, wrong_tries=4, aids={"larger_text": larger_text})
    page = ada.page
    ada.play(4, 3)
    ada.pick(4)
    assert len(ada.hand) == 25
    buttons = page.locator(".factor-match button:visible")
    for width, height in [(1366, 768), (1366, 650), (1024, 700), (820, 1100), (768, 950)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") == height, (width, height)
        assert not scrolls_sideways(page)
    # Small phones, and 200% zoom, may scroll down.
    for width, height in [(390, 844), (320, 568), (683, 325)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not scrolls_sideways(page)
        boxes = buttons.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)


def test_axe_finds_nothing_at_any_step(sit_down):
    ada, ben = sit_down("25 42 change skip", "35 change", pages=2, wrong_tries=4)
    steps = [
        ada.wait_for_turn,
        lambda: ada.play(25, 6),
        lambda: ada.pick("skip"),
        lambda: ada.pick(42),
        lambda: ada.press(6),
        lambda: (ada.press(8), hears(ada, "Here is the fact")),
        lambda: ada.pick("change"),
        lambda: (ada.press(7), ben.change(5), ada.wait_for_turn()),
        lambda: ada.pick(25),
        lambda: (ada.pick(25), ada.play(25, 5)),
    ]
    for step in steps:
        step()
        assert not violations(ada.page)


def test_the_pictures_and_the_rules_print_on_a_sheet_each_and_mark_the_rulings(open_page):
    page = open_page(path="/how-to-play/factor_match")
    expect(page.get_by_role("heading", name="Rulings")).to_be_visible()
    assert not violations(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
