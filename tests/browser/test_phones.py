"""On a phone either way up, the hand and the main button are in view without scrolling."""

import pytest
from playwright.sync_api import expect

from games.equivalence.rules import Pattern, Phase, Row, wide_deck
from games.factor_match.rules.cards import STANDARD
from tests import factories

NAMES = ("Ada", "Ben", "Maximiliana-Rose", "Chloé", "Dev", "Eli")
ANSWER_BUTTONS = "#waiting [data-for]:not([hidden]) button"
# What is off the screen, under something else or too small, once the page has been drawn afresh.
OUT_OF_REACH = """async (selectors) => {
    for (const _ of "12") await new Promise(requestAnimationFrame);
    const inReach = (part) => {
        const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
        const there = document.elementsFromPoint(left + width / 2, top + height / 2);
        const onScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const uppermost = there.find((each) => each.id !== "guard");
        return onScreen && part.contains(uppermost) && Math.round(Math.min(width, height)) >= 44;
    };
    const faults = selectors.filter((selector) => {
        const parts = [...document.querySelectorAll(selector)];
        return !parts.length || !parts.every(inReach);
    });
    const { scrollHeight, scrollWidth } = document.documentElement;
    return scrollHeight > innerHeight || scrollWidth > innerWidth ? [...faults, "scrolls"] : faults;
}"""


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def children(transactional_db, school_class):
    return [factories.make_student(school_class, name, no_timers=True) for name in NAMES]


def expect_in_reach(page, *selectors):
    expect(page.locator(selectors[0]).first).to_be_visible()
    for width, height in [(667, 375), (375, 667)]:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(OUT_OF_REACH, ["#hand .card", *selectors]), (width, height)


def test_factor_match_with_six_players_and_25_cards(open_page, children):
    game = factories.make_game(*children, waiting_questions="plenty")
    hand = (*STANDARD[:91:4], "change", "skip")
    factories.rig(game, hands=(hand, *[("49", "42")] * 5), played=("48",))
    page = open_page(children[0], f"/games/{game.pk}")
    expect(page.locator("#hand .card")).to_have_count(25)
    expect_in_reach(page, "#draw", "#target")

    call = {"action": "play", "card": 4, "factor": 3, "partner": 1}
    factories.make_move(game, children[0], call)
    expect(page.locator("#verdict")).to_be_visible()
    expect_in_reach(page, "#draw", "#target")
    page.click("#hand .card")
    expect_in_reach(page, "#pad button", "#put-back", "#target")

    factories.make_move(game, children[0], call | {"factor": 4})
    expect_in_reach(page, ANSWER_BUTTONS, "#target")


def test_the_equivalence_game_with_six_plays_laid_and_25_cards(open_page, children):
    game = factories.make_game(*children[:4], rules_name="equivalence", waiting_questions="plenty")
    # The wide deck has the most different numbers, and so makes the most stacks.
    hand = tuple(sorted(wide_deck())[::3][2:])
    string = Row(((1, 2), (2, 4), (6, 12)), None, 1)
    run = Row(((1, 12), (2, 12), (1, 4), (2, 6)), Pattern.EQUAL_STEPS, 1)
    factories.rig(game, hands=(hand, *[(1, 2, 9)] * 3), rows=(run, string) * 3)
    page = open_page(children[0], f"/games/{game.pk}")
    assert len(hand) == 25
    expect_in_reach(page, "#string", "#run", "#pick-up", "#row-0")

    wrong = {"action": "string", "fractions": [hand[:2], hand[-2:]]}
    factories.make_move(game, children[0], wrong)
    expect_in_reach(page, "#why", "#string", "#pick-up")

    factories.make_move(game, children[0], {"action": "pick_up"})
    expect_in_reach(page, ANSWER_BUTTONS)

    factories.rig(game, phase=Phase.ADDING_UP, due=(0,))
    page.reload()
    expect_in_reach(page, "#send-total", "#digits button", "#in-steps")
