import pytest
from playwright.sync_api import expect

from games.models import Claim
from tests import factories
from tests.browser.accessibility import violations

FACTS = ((1, 2), (1, 3), (1, 4), (7, 8), (6, 9), (12, 11), (3, 4))


@pytest.fixture
def sit_down(open_page, school_class):
    """At the first real question, on a page whose clock moves only when the test moves it."""

    def opened(**aids):
        student = factories.make_student(school_class, **aids)
        game = factories.make_game(student, rules_name="tables_check")
        factories.rig(game, facts=FACTS, given=(2, 3, 4))
        page = open_page(student, "/healthz")
        page.clock.install(time=0)
        page.goto(f"/games/{game.pk}")
        expect(page.get_by_role("heading", name="Now for the 25 questions.")).to_be_visible()
        assert not violations(page)
        page.clock.pause_at(600)
        page.get_by_role("button", name="I’m ready").click()
        page.clock.run_for(3100)
        expect(page.get_by_role("img", name="7 times 8")).to_be_visible()
        return page

    return opened


def next_question(page, number):
    expect(page.get_by_text(f"Question {number} of")).to_be_visible()
    page.clock.run_for(2500)
    expect(page.locator("#question")).to_be_hidden()
    page.clock.run_for(600)
    expect(page.locator("#question")).to_be_visible()


def test_each_question_has_six_seconds_however_slow_the_line(sit_down):
    page = sit_down()
    page.keyboard.type("56\n")
    next_question(page, 2)

    page.keyboard.type("54")
    page.clock.run_for(5500)
    expect(page.locator("#seconds")).to_have_text("1")
    page.route("**/move", lambda route: route.abort())
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.clock.run_for(10_000)
    expect(page.locator("#question")).to_be_hidden()
    page.unroute("**/move")
    page.clock.run_for(4000)
    expect(page.get_by_text("Question 3 of")).to_be_visible()
    page.reload()

    page.get_by_role("button", name="I’m ready").click()
    page.keyboard.type("13")
    page.clock.run_for(6100)
    next_question(page, 4)
    page.keyboard.type("14\n")
    expect(page.locator(".to-practise li")).to_have_text(["3 × 4 = 12", "12 × 11 = 132"])
    assert list(Claim.objects.order_by("pk").values_list("answer", "mistake")) == [
        ("56", ""),
        ("54", ""),
        ("13", "out_of_time"),
        ("14", "wrong_fact"),
    ]


def test_a_child_with_no_timers_starts_each_question(sit_down):
    page = sit_down(no_timers=True)
    page.keyboard.type("56\n")
    expect(page.get_by_text("Question 2 of")).to_be_visible()
    page.clock.run_for(9000)
    expect(page.locator("#question")).to_be_hidden()
    page.get_by_role("button", name="I’m ready").click()
    expect(page.get_by_role("img", name="6 times 9")).to_be_visible()
