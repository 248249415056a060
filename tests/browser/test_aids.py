from playwright.sync_api import expect

from tests import factories
from tests.browser.accessibility import violations

# As Safari on an iPad: speech is dropped until the page has spoken inside a tap.
AN_IPAD = """
window.heard = [];
let [inTap, allowed] = [false, false];
addEventListener("click", () => { inTap = true; setTimeout(() => (inTap = false)); }, true);
speechSynthesis.speak = (words) => {
  allowed ||= inTap;
  if (!allowed) return;
  heard.push(words.text);
  words.dispatchEvent(new Event("start"));
};
"""


def on_an_ipad(open_page, student, path):
    page = open_page(student, "/healthz")
    page.add_init_script(AN_IPAD)
    page.goto(path)
    return page


def test_any_page_is_read_aloud_at_a_tap(open_page, school_class):
    student = factories.make_student(school_class, read_aloud=True)
    factories.make_assignment(school_class, title="Sevens")
    page = on_an_ipad(open_page, student, "/play")
    assert page.evaluate("heard") == []
    page.get_by_role("heading", name="Sevens").click()
    page.get_by_role("button", name="Say it again").click()
    touched, whole = page.evaluate("heard")
    assert touched == "Sevens"
    assert "Sevens." in whole
    assert "Play with classmates." in whole


def test_a_question_that_was_dropped_is_said_at_the_first_tap_and_on_request(
    open_page, school_class
):
    student = factories.make_student(school_class, read_aloud=True)
    game = factories.make_game(student, rules_name="quick_check")
    factories.rig(game, questions=("product:7:8", "product:6:9"))
    page = on_an_ipad(open_page, student, f"/games/{game.pk}")
    page.get_by_role("button", name="5", exact=True).click()
    page.get_by_role("button", name="6", exact=True).click()
    page.get_by_role("button", name="Say it again").click()
    assert page.evaluate("heard") == ["What does it make? 7 times 8"] * 2
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#announcer")).to_contain_text("6 times 9")
    assert "6 times 9" in page.evaluate("heard")[-1]


def test_every_tint_keeps_text_readable_with_wider_spacing(open_page, school_class):
    student = factories.make_student(school_class, wider_spacing=True, read_aloud=True)
    factories.make_assignment(school_class, goal=20)
    page, colours = open_page(student, "/play"), set()
    for tint in student.Tint.values:
        student.tint = tint
        student.save()
        page.reload()
        colours.add(page.evaluate("getComputedStyle(document.documentElement).backgroundColor"))
        assert not violations(page)
    assert len(colours) == 5
    expect(page.get_by_role("heading", level=1)).not_to_have_css("letter-spacing", "normal")
