"""A press that was meant for one screen never lands on the next."""

from playwright.sync_api import expect

from games.models import Claim
from tests import factories


def middle_of(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_tap_on_got_it_does_not_answer_the_next_question(open_page, student):
    game = factories.make_game(student, rules_name="quick_check")
    factories.rig(game, questions=("missing_factor:6:48", "equivalent_or_not:2:3:4:6"))
    page = open_page(student, "/healthz", has_touch=True)
    # The page's clock stands still, so the taps are a double tap however busy this machine is.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(f"/games/{game.pk}")

    page.get_by_role("button", name="7", exact=True).click()
    page.keyboard.press("Enter")
    expect(page.locator("#correction")).to_contain_text("you said 7.")
    page.keyboard.press("Enter")
    expect(page.locator("#correction")).to_be_visible()

    page.clock.run_for(500)
    x, y = middle_of(page.get_by_role("button", name="Got it"))
    for _ in range(2):
        page.touchscreen.tap(x + 60, y)
    page.clock.run_for(500)
    page.get_by_role("button", name="Yes").tap()

    expect(page.get_by_text("You got 1 right.", exact=True)).to_be_visible()
    assert list(Claim.objects.order_by("pk").values_list("answer", flat=True)) == ["7", "yes"]
