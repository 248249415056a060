"""A guided first game, by a child who starts in a muddle and then presses what is pointed at."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests import factories
from tests.browser.accessibility import violations

MUDDLES = {
    "factor_match": (["#draw", "[data-card='49']"], "Put it back"),
    "equivalence": (
        [*(f"#hand [data-card='{card}']" for card in (4, 2, 9)), "#pick-up"],
        "Go back",
    ),
}
# Once the cue has changed, focuses the button under the pointer, or else the coach's own.
NEXT_BUTTON = """(last) => {
    const [coach, cue, pointer] = ["coach", "cue", "pointer"].map((id) => window[id]);
    const now = coach.dataset.step + cue?.textContent;
    if (now === last) return null;
    const { x, y, width, height } = pointer.getBoundingClientRect();
    const button = pointer.hidden
        ? coach.querySelector("button:not([hidden])")
        : document.elementFromPoint(x + width * 0.4, y + height * 0.4).closest("button");
    button?.focus();
    return button && now;
}"""


@pytest.mark.parametrize("name", MUDDLES)
def test_the_pointer_leads_from_home_to_a_real_game(student, open_page, name):
    factories.make_assignment(student.school_class, name)
    page = open_page(student, "/play")
    page.get_by_role("link", name="Teach me").first.click()
    expect(page.locator("#announcer")).to_contain_text("Pick")
    # The first of the page's scripts says that, and the buttons need the later ones.
    page.wait_for_load_state()
    muddle, put_right = MUDDLES[name]
    for wrong in muddle:
        page.click(wrong)
        expect(page.locator("#pointer")).to_be_visible()
    expect(page.locator("#cue")).to_contain_text(put_right)
    assert violations(page) == []

    cue, finished = None, False
    while not finished:
        cue = page.wait_for_function(NEXT_BUTTON, arg=cue).json_value()
        finished = page.locator("#ending").is_visible()
        # Another key first, or the guard would take this Enter for an echo of the last.
        page.keyboard.press("Shift")
        page.keyboard.press("Enter")
    page.wait_for_url("**/games/*")
    assert Game.objects.get().rules_name == name
