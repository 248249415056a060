"""Building fractions and writing totals on the Equivalence Game's screen."""

import pytest
from playwright.sync_api import expect

from games.engine import writer
from games.equivalence.rules import Pattern, Phase, Row, wide_deck
from games.models import Claim, Game
from tests import factories
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.equivalence_player import EquivalencePlayer

HAND = (1, 1, 2, 2, 3, 8)
OTHER = (1, 2, 2, 4, 9)
ADDING_UP = {"hands": (HAND, OTHER), "phase": Phase.ADDING_UP, "due": (0, 1)}
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def sit_down(open_page, school_class):
    """Ada and Ben at their screens, in a game with these fields set."""

    def seated(method=2, options=None, questions="some", **state):
        children = [
            factories.make_student(school_class, name, no_timers=True) for name in ("Ada", "Ben")
        ]
        house_rules = {"scoring_method": method}
        game = factories.make_game(
            *children,
            rules_name="equivalence",
            house_rules=house_rules,
            waiting_questions=questions,
        )
        factories.rig(game, **state)
        pages = (open_page(child, f"/games/{game.pk}", **options or {}) for child in children)
        return map(EquivalencePlayer, pages)

    return seated


def expect_built(page, *cards):
    expect(page.locator("#bench button.card")).to_have_text(list(map(str, cards)))


def test_a_half_built_play_and_the_focus_survive_another_players_move(sit_down):
    ada, ben = sit_down(questions="off", hands=(HAND, OTHER), due=(1,))
    ada.build((2, 1), (3,))
    ada.press("#flip-0")
    ada.page.press("#string", "Enter")
    expect(ada.page.locator("#tip")).to_contain_text("Wait for your turn")
    ada.page.focus("#flip-0")

    ben.lay_string((1, 2), (2, 4))
    expect(ada.page.locator("#announcer")).to_contain_text("Ben laid 1 over 2 = 2 over 4")
    ben.done()

    expect(ada.page.locator("#announcer")).to_have_text("Your turn!")
    expect(ada.page.locator("#flip-0")).to_be_focused()
    expect_built(ada.page, 1, 2, 3)
    ada.page.get_by_role("button", name="Take back 3").click()
    ada.add(0)
    claim = Claim.objects.get(kind="addition")
    # It was built before her turn began, so any time would be a false one.
    assert (claim.answer, claim.mistake, claim.find_ms) == ("1/2", "", None)


def test_a_half_built_play_survives_a_reload_until_the_hand_changes(sit_down):
    ada = next(sit_down(hands=(HAND, OTHER)))
    ada.build((8, 2), (3,))
    ada.page.reload()
    expect_built(ada.page, 8, 2, 3)
    # Places in the hand, and no card.
    kept = {"moment": "1 laying 6", "fractions": [[5, 2], [4, None]]}
    assert ada.page.evaluate("history.state") == kept | {"challenged": None, "total": [""] * 3}

    address = ada.page.url
    ada.page.goto("about:blank")
    factories.rig(Game.objects.get(), hands=((*HAND, 9, 9), OTHER))
    ada.page.go_back()
    expect(ada.page).to_have_url(address)
    expect(ada.page.locator("#hand .card")).to_have_count(8)
    expect_built(ada.page)


def test_keys_find_cards_and_buttons_and_only_enter_presses_them(sit_down):
    ada = next(sit_down(hands=((1, 2, 4, 6, 9, 12), OTHER)))
    keys = ada.page.keyboard

    keys.type("12\n6\nf\n9\n")
    keys.press("Backspace")
    keys.press("Home")
    keys.press("ArrowRight")
    keys.type("\n4\nps")

    expect_built(ada.page, 6, 12, 2, 4)
    assert not Claim.objects.exists()
    keys.press("Enter")
    expect(ada.page.locator("#announcer")).to_contain_text("Yes! 6 over 12 = 2 over 4")


def test_a_bad_total_is_explained_and_loses_no_work(sit_down):
    ada, ben = sit_down(**ADDING_UP)
    ada.build((1, 8), (1, 3), (2, 2))
    for total, reason in [("1/0", "cannot be 0"), ("abc", "in digits"), ("9" * 500, "too long")]:
        ada.page.fill("#whole", total)
        ada.press("#send-total")
        expect(ada.page.locator("#tip")).to_contain_text(reason)
        expect(ada.page.locator("#whole")).to_have_value(total)
    assert not Claim.objects.exists()
    assert violations(ada.page) == []

    ada.page.fill("#whole", "")
    ada.write_total(" 35 / 2")
    ben.state_total("18")
    expect(ada.page.locator("#player-1")).not_to_have_attribute("aria-current", "true")
    for paused in (True, False):
        writer.set_paused(Game.objects.get().pk, paused)
        expect(ada.page.locator("#total")).to_be_visible(visible=not paused)
    expect_built(ada.page, 1, 8, 1, 3, 2, 2)
    ada.page.focus("#bottom")
    ada.page.keyboard.type("4 \n")

    ada.wait_for("challenging")
    claim = Claim.objects.get(student__display_name="Ada")
    assert (claim.answer, claim.mistake) == ("35/24", "")


def test_a_sum_is_given_by_touch_and_a_wrong_one_is_shown_to_nobody_else(sit_down):
    ada, ben = sit_down(method=1, options=TABLET, **ADDING_UP)
    for key in ['[data-digit="1"]', '[data-digit="7"]', "#rub-out", '[data-digit="6"]']:
        ada.page.tap(key)
    assert violations(ada.page) == []
    ada.page.tap("#send-total")
    ben.state_total("18")

    expect(ada.page.locator("#own-result")).to_contain_text("you said 16")
    expect(ben.page.locator("#score-0")).to_contain_text("17")
    expect(ben.page.locator("#results")).not_to_contain_text("16")


def test_a_big_hand_is_added_in_steps_that_keep_the_childs_own_answers(sit_down):
    hands = ((2, 2, 2, 3, 3, 5, 5, 5, 8), OTHER)
    ada = next(sit_down(method=1, **ADDING_UP | {"hands": hands}))
    expect(ada.page.get_by_role("button", name="3 cards of 5 make 15")).to_be_visible()
    ada.press("#in-steps")
    step = ada.page.locator("#step-sum")
    expect(step).to_have_text("6 + 6 =")
    ada.page.keyboard.type("13\n")
    ada.page.reload()
    expect(step).to_have_text("13 + 15 =")
    ada.page.keyboard.type("28\n")
    expect(step).to_have_text("28 + 8 =")
    assert not Claim.objects.exists()

    ada.page.keyboard.type("36\n")
    expect(ada.page.locator("#total")).to_be_hidden()
    claim = Claim.objects.get()
    assert (claim.answer, claim.mistake) == ("36", "wrong_total")


def test_a_child_with_one_fraction_is_told_what_to_do_next(sit_down):
    ada = next(sit_down(hands=((1, 2, 2, 3, 4, 8, 9), OTHER)))
    ada.build((1, 2))
    expect(ada.page.get_by_text("Now make another fraction.")).to_be_visible()
    ada.lay_string((2, 4))
    ada.build((3, 8))
    expect(ada.page.get_by_text("tap a + to add this one")).to_be_visible()


def test_a_few_rows_grow_to_fill_the_felt(sit_down):
    page = next(sit_down(hands=(HAND, OTHER), rows=(Row(((1, 2), (2, 4)), None, 1),) * 2)).page

    expect(page.locator("#row-0 .minis")).to_have_css("font-size", "44px")
    assert page.eval_on_selector("#rows", "part => part.scrollHeight <= part.clientHeight")


def test_thirty_cards_and_a_dozen_rows_fit_without_scrolling(sit_down):
    string = Row(((1, 2), (2, 4), (6, 12)), None, 1)
    run = Row(((1, 3), (1, 2), (2, 3)), Pattern.EQUAL_STEPS, 1)
    hand = tuple(wide_deck()[::-1][::2][:30][::-1])
    page = next(sit_down(hands=(hand, OTHER), rows=(string, run) * 6)).page

    for width, height in [(1366, 650), (1180, 820), (820, 1180)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(NEXT_FRAME)
        for part in ("html", "#rows"):
            assert page.eval_on_selector(part, "part => part.scrollHeight <= part.clientHeight")
    # A phone, and a Chromebook at 200% zoom.
    for width, height in [(360, 740), (683, 325)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not scrolls_sideways(page)
        sizes = (
            "all => all.filter(b => b.offsetWidth).flatMap(b => [b.offsetWidth, b.offsetHeight])"
        )
        assert min(page.eval_on_selector_all("main button", sizes)) >= 44


def test_a_phone_shows_which_way_there_are_more_strings(sit_down):
    rows = (Row(((1, 2), (2, 4), (6, 12)), None, 1),) * 16
    phone = {"viewport": {"width": 390, "height": 844}}
    page = next(sit_down(options=phone, hands=(HAND, OTHER), rows=rows)).page
    listed = page.locator("#rows")
    expect(listed).to_have_class("rows more-below")
    listed.evaluate("list => list.scrollTo(0, list.scrollHeight)")
    expect(listed).to_have_class("rows more-above")
    page.set_viewport_size({"width": 1366, "height": 1400})
    expect(listed).to_have_class("rows")
