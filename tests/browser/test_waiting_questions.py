"""A child answers questions while they wait, and the card game stays the main thing."""

import pytest
from playwright.sync_api import expect

from games.engine import writer
from games.models import Claim, Move
from games.questions.cards import read
from games.rules.claims import QUICKEST_ANSWER_MS
from tests import factories
from tests.browser.accessibility import violations
from tests.browser.equivalence_player import EquivalencePlayer
from tests.browser.keyboard import press_afresh

SCREENS = [(1366, 768), (1024, 700), (768, 1024), (375, 667), (667, 375)]
# What is wrong with where the panel lies, once the page has been drawn at its new size.
MISPLACED = """async () => {
    for (const _ of "12") await new Promise(requestAnimationFrame);
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const panel = box("#waiting");
    const covered = ["#hand", ".piles, .stage"].filter((part) => {
        const { left, right, top, bottom } = box(part);
        return left < panel.right && panel.left < right && top < panel.bottom && panel.top < bottom;
    });
    return document.documentElement.scrollHeight > innerHeight ? [...covered, "scrolls"] : covered;
}"""
# A voice that notes what it is told, and finishes a sentence only when the test says so.
VOICE = """
    window.queued = [];
    speechSynthesis.speak = (words) => {
        queued.push(words);
        words.dispatchEvent(new Event("start"));
    };
    speechSynthesis.cancel = () => (queued.length = 0);
"""


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def children(transactional_db, school_class):
    aids = {"no_timers": True, "read_aloud": True}
    return [factories.make_student(school_class, name, **aids) for name in ("Ada", "Ben", "Cara")]


@pytest.fixture
def game(children):
    """Cara waits for Ada and for Ben."""
    game = factories.make_game(*children, waiting_questions="plenty")
    hands = (("25", "42"), ("49", "121"), ("14", "9", "10", "20", "33", "skip", "change"))
    factories.rig(game, hands=hands, played=("48",))
    return game


def question_on(page):
    return read(page.locator("#waiting .question").get_attribute("data-card"))


def play(game, child, card, factor):
    move = {"action": "play", "card": card, "factor": factor, "partner": card // factor}
    factories.make_move(game, child, move)


def expect_it_to_fit(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert not page.evaluate(MISPLACED), (width, height)


def test_a_question_outlasts_a_new_board_and_folds_away_on_the_childs_turn(
    open_page, children, game
):
    page = open_page(children[2], "/healthz")
    page.add_init_script(VOICE)
    page.goto(f"/games/{game.pk}")
    asked = question_on(page)
    expect_it_to_fit(page)
    assert not violations(page)
    expect(page.locator("#keys")).to_be_hidden()
    # A tap on the bare table does not cut the keyboard off from the question.
    page.click("#target")
    page.keyboard.type("4")

    play(game, children[0], 42, 6)
    expect(page.locator("#target")).to_have_text("42")
    expect(page.locator("#waiting .blank")).to_have_text("4")
    assert question_on(page) == asked
    # The news neither cuts the question short nor is lost.
    assert page.evaluate("queued.at(-1).text") == page.text_content("#aside")
    page.evaluate("queued.pop().onend()")
    assert "Ada played 42" in page.evaluate("queued.at(-1).text")

    # The rest of the answer is typed just as the turn comes.
    page.evaluate("""() => new MutationObserver((_, watcher) => {
        watcher.disconnect();
        const key = new KeyboardEvent("keydown", { key: "9", bubbles: true, cancelable: true });
        window.fellThrough = document.querySelector("#hand .card").dispatchEvent(key);
        window.focused = document.activeElement.dataset.card ?? null;
    }).observe(document.getElementById("waiting"), { attributeFilter: ["hidden"] })""")
    play(game, children[1], 49, 7)
    expect(page.locator("#waiting")).to_be_hidden()
    assert page.evaluate("[fellThrough, focused]") == [False, None]
    assert page.evaluate("queued.map((words) => words.text.includes('Your turn!'))") == [True]
    assert not Move.objects.filter(waiting=True).exists()


def test_without_a_socket_a_lost_reply_counts_once_and_a_mistake_is_put_right(
    open_page, children, game
):
    lost = []

    def loses_the_first_verdict(route):
        reply = route.fetch()
        if "given" in route.request.post_data and not lost:
            lost.append(reply)
            route.abort()
        else:
            route.fulfill(response=reply)

    page = open_page(children[2], "/healthz")
    page.route_web_socket("**/socket*", lambda socket: socket.close())
    page.route("**/move", loses_the_first_verdict)
    page.goto(f"/games/{game.pk}")

    missed = question_on(page)
    wrong = next(number for number in range(2, 13) if number not in missed.right_answers)
    page.keyboard.type(f"{wrong}\n")
    expect(page.locator("#waiting mark").first).to_have_text(str(missed.right_answers[-1]))
    expect(page.locator("#waiting .array").first).to_be_visible()
    page.unroute_all(behavior="wait")
    assert not violations(page)
    # An unread correction outlasts whatever interrupts it.
    for paused in (True, False):
        writer.set_paused(game.pk, paused)
        expect(page.locator("#waiting .correction")).to_be_visible(visible=not paused)
    press_afresh(page, "Enter")

    right = question_on(page).right_answers[0]
    # As when the child looks at another tab.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    for digit in str(right):
        page.click(f'#waiting [data-digit="{digit}"]')
    page.keyboard.press("Enter")
    expect(page.locator("#pieces")).to_have_attribute("data-pieces", "1")

    first, second = Claim.objects.order_by("pk")
    assert (first.answer, second.answer) == (str(wrong), str(right))
    assert first.answer_ms is not None
    assert second.answer_ms is None


def test_a_waiting_child_can_put_the_question_away_and_build_by_keyboard(open_page, children):
    game = factories.make_game(*children, rules_name="equivalence", waiting_questions="plenty")
    factories.rig(game, hands=((1, 2, 9), (1, 2, 9), (1, 1, 2, 2, 3, 4, 6, 8, 9, 12)))
    page = open_page(children[2], "/healthz")
    # On a slow line, the question can come before the game's own script.
    held = []
    page.route("**/equivalence/screen*.js", lambda route: held.append(route))
    page.goto(f"/games/{game.pk}", wait_until="commit")
    asked = question_on(page)
    held.pop().continue_()
    expect(page.locator("#hand")).to_be_visible()
    expect(page.locator("#waiting :focus")).to_have_count(1)
    expect_it_to_fit(page)

    page.set_viewport_size({"width": 1366, "height": 768})
    hand = page.locator("#hand").bounding_box()
    page.keyboard.press("Escape")
    expect(page.locator("#keys")).to_be_visible()
    assert page.locator("#hand").bounding_box() == hand
    EquivalencePlayer(page, keyboard=True).build((3, 4))
    expect(page.locator("#bench button.card")).to_have_text(["3", "4"])
    assert not violations(page)
    page.keyboard.press("q")
    assert question_on(page) == asked
    right = asked.right_answers[0]
    page.keyboard.type("ny"[right] if asked.is_yes_or_no else f"{right}\n")

    expect(page.locator("#pieces")).to_have_attribute("data-pieces", "1")
    expect(page.locator("#bench button.card")).to_have_text(["3", "4"])
    assert Claim.objects.get().answer_ms is None


def test_the_picture_fills_for_a_child_who_has_not_answered(open_page, children, game):
    ben, cara = (open_page(child, f"/games/{game.pk}") for child in children[1:])
    expect(ben.locator("#waiting .question")).to_be_visible()
    # His question is now due at once, and so is asked for before his socket has opened.
    with ben.expect_websocket() as opening:
        ben.reload()
    opening.value.wait_for_event("framereceived")
    expect(ben.locator("#pieces")).to_have_attribute("data-pieces", "0")

    right = question_on(cara).right_answers[0]
    cara.wait_for_timeout(QUICKEST_ANSWER_MS)
    cara.keyboard.type(f"{right}\n")

    expect(ben.locator("#pieces")).to_have_attribute("data-pieces", "1")
