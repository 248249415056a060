from playwright.sync_api import expect

from games.models import Claim
from tests import factories
from tests.browser.accessibility import violations
from tests.browser.keyboard import press_afresh

QUESTIONS = ("missing_factor:6:42", "missing_numerator:3:4:24", "equivalent_or_not:2:3:4:6")


def test_a_child_answers_by_touch_or_keyboard_and_is_shown_what_they_missed(open_page, student):
    game = factories.make_game(student, rules_name="quick_check")
    factories.rig(game, questions=QUESTIONS, spare=())
    page = open_page(student, f"/games/{game.pk}")

    page.get_by_role("button", name="7", exact=True).click()
    assert not violations(page)
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#announcer")).to_contain_text("3 over 4 equals what over 24?")

    page.keyboard.type("23\n")
    expect(page.locator("#correction").get_by_role("img", name="18 over 24")).to_be_visible()
    expect(page.locator("#correction")).to_contain_text("you said 23")
    expect(page.locator("#correction svg")).to_be_visible()
    assert not violations(page)
    press_afresh(page, "Enter")
    page.keyboard.press("y")

    expect(page.get_by_text("You got 2 right.", exact=True)).to_be_visible()
    assert not violations(page)
    assert list(Claim.objects.order_by("pk").values_list("answer", "mistake")) == [
        ("7", ""),
        ("23", "wrong_answer"),
        ("yes", ""),
    ]
