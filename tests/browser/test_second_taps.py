"""A press that was meant for one screen never lands on the next."""

import pytest
from playwright.sync_api import expect

from games.equivalence.rules import Phase
from games.models import Claim
from tests import factories


@pytest.fixture
def open_frozen(open_page, student):
    """The page's clock stands still, so two taps are a double tap however busy this machine is."""

    def opened(game, **options):
        page = open_page(student, "/healthz", has_touch=True, **options)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.goto(f"/games/{game.pk}")
        return page

    return opened


def double_tap(page, x, y, *, over):
    """The second tap comes down on top of the button `over`."""
    page.touchscreen.tap(x, y)
    assert over.evaluate(f"button => document.elementsFromPoint({x}, {y}).includes(button)")
    page.touchscreen.tap(x, y)
    page.clock.run_for(500)


def middle_of(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_on_got_it_does_not_answer_the_next_question(open_frozen, student):
    game = factories.make_game(student, rules_name="quick_check")
    factories.rig(game, questions=("missing_factor:6:48", "equivalent_or_not:2:3:4:6"), spare=())
    page = open_frozen(game)

    page.get_by_role("button", name="7", exact=True).click()
    page.keyboard.press("Enter")
    expect(page.locator("#correction")).to_contain_text("you said 7.")
    page.keyboard.press("Enter")
    expect(page.locator("#correction")).to_be_visible()

    page.clock.run_for(500)
    x, y = middle_of(page.get_by_role("button", name="Got it"))
    double_tap(page, x + 60, y, over=page.get_by_role("button", name="No, different"))
    page.get_by_role("button", name="Yes").tap()

    expect(page.get_by_text("You got 1 right.", exact=True)).to_be_visible()
    assert list(Claim.objects.order_by("pk").values_list("answer", flat=True)) == ["7", "yes"]


def test_a_double_tap_on_back_does_not_finish_the_checking(open_frozen, student, school_class):
    ben = factories.make_student(school_class, "Ben")
    house_rules = {"scoring_method": 2}
    game = factories.make_game(student, ben, rules_name="equivalence", house_rules=house_rules)
    factories.rig(game, hands=((1, 2), (3, 4)), phase=Phase.ADDING_UP, due=(0, 1))
    for child in (student, ben):
        factories.make_move(game, child)
    page = open_frozen(game, viewport={"width": 390, "height": 844})
    page.tap("#challenge-1")
    page.clock.run_for(500)

    back = page.get_by_role("button", name="Back", exact=True).bounding_box()
    x, y = back["x"] + 10, back["y"] + back["height"] / 2
    double_tap(page, x, y, over=page.locator("#ready"))

    # Had the checking been finished, this challenge could not be made.
    page.tap("#challenge-1")
    page.clock.run_for(500)
    page.keyboard.type("7\n")
    expect(page.locator("#total")).to_be_hidden()
    assert Claim.objects.filter(kind="challenge").count() == 1
