"""Children at one game each see their own language, and Arabic keeps its maths left to right."""

import re

import pytest
from playwright.sync_api import expect

from games.equivalence.rules import Row
from tests import factories
from tests.browser.equivalence_player import EquivalencePlayer
from tests.browser.factor_match_player import FactorMatchPlayer

ARABIC, ENGLISH = re.compile("[\u0621-\u064a]{2}"), re.compile("[a-z]{2}")
# The numbers in an element, in the order in which they stand on the screen from the left.
FROM_THE_LEFT = r"""(element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        for (const { 0: number, index } of texts.currentNode.data.matchAll(/\d+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + number.length);
            const { left, right } = range.getBoundingClientRect();
            found.push([Math.round((left + right) / 8), Number(number)]);
        }
    }
    return found.sort(([one], [other]) => one - other).map(([, number]) => number);
}"""


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def children(transactional_db, school_class):
    return [
        factories.make_student(school_class, name, language=language, no_timers=True)
        for name, language in [("Layla", "ar"), ("Ben", "")]
    ]


def from_the_left(page, selector):
    return page.locator(selector).first.evaluate(FROM_THE_LEFT)


def test_each_child_has_their_own_language_over_the_socket(open_page, children):
    game = factories.make_game(*children, waiting_questions="plenty")
    factories.rig(game, hands=(("42", "25", "35"), ("49", "121")), played=("48",))
    layla, ben = (open_page(child, f"/games/{game.pk}") for child in children)
    expect(ben.locator("#waiting .wording").first).to_contain_text(ENGLISH)

    FactorMatchPlayer(layla).play(42, 2, partner=12)
    expect(layla.locator("#verdict p")).to_have_css("direction", "rtl")
    assert from_the_left(layla, "#verdict strong") == [2, 24, 48]

    FactorMatchPlayer(layla).play(42, 6)
    expect(ben.locator(".news")).to_have_text("Layla played 42 and called 6.")
    expect(layla.locator("#waiting .wording").first).to_contain_text(ARABIC)
    assert from_the_left(layla, "#verdict .fact") == [6, 7, 42]

    FactorMatchPlayer(ben).play(49, 7)
    expect(layla.locator(".banner")).to_have_text("دورك!")
    expect(ben.locator(".waiting")).to_contain_text("Layla\N{RIGHT SINGLE QUOTATION MARK}s turn")


def test_strings_read_from_the_left_on_the_table_and_in_a_sentence(open_page, children):
    game = factories.make_game(*children, rules_name="equivalence")
    thirds = Row(((1, 3), (2, 6)), None, 1)
    factories.rig(game, hands=((1, 2, 4, 5, 8, 9), (1, 9)), rows=(thirds,))
    page = open_page(children[0], f"/games/{game.pk}")
    assert from_the_left(page, "#row-0 .minis") == [1, 3, 2, 6]

    EquivalencePlayer(page).lay_string((1, 2), (4, 8))
    expect(page.locator("#news")).to_contain_text(ARABIC)
    assert from_the_left(page, "#news") == [1, 2, 4, 8]
    assert from_the_left(page, "#hand") == [5, 9]
