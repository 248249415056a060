"""From an empty Home to a prize on the table, through the pages alone."""

from playwright.sync_api import expect

from games.models import Collection, Game
from tests import factories
from tests.browser.accessibility import violations
from tests.server import wait_until

COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { window.notes += 1; start.call(this, at); };
"""


def test_a_child_picks_a_prize_plays_on_it_and_mutes_the_sounds(open_page, student):
    Collection.objects.create(student=student, earned={"seconds": 300})
    page = open_page(student, "/play")
    page.add_init_script(COUNT_NOTES)
    page.get_by_role("link", name="Pick a prize").click()
    assert not violations(page)
    page.get_by_role("button", name="Outer space").click()
    page.get_by_role("button", name="Pick this!").click()
    expect(page.get_by_role("button", name="Outer space")).to_contain_text("In use")

    page.get_by_role("link", name="Home").click()
    page.get_by_role("region", name="Quick check").get_by_role("button", name="Have a go").click()
    expect(page.locator(".felt")).to_have_css("background-color", "rgb(45, 42, 120)")
    page.wait_for_load_state()
    sounds = page.get_by_role("checkbox", name="Sounds")
    sounds.uncheck()
    sounds.check()
    page.wait_for_function("() => window.notes === 2")
    sounds.uncheck()
    wait_until(lambda: Collection.of(student).muted)

    factories.play_out(Game.objects.get())
    expect(page.locator(".collection-news")).to_contain_text("5 feathers")
    assert page.evaluate("window.notes") == 2
