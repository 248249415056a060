"""Whole lessons on a real server, with the teacher in Chromium."""

import json
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.live import presence
from games.models import Claim, Game, Lesson, Move, Presence
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests import factories, sockets
from tests.browser.accessibility import violations
from tests.server import wait_until


@pytest.fixture
def server_environment():
    # Longer than a heartbeat, so that only a child who has really gone is covered.
    return {"CARDINAL_OFFLINE_COVER": 9}


class Child:
    """One child's browser, which remembers every claim that it made."""

    def __init__(self, student, server, http, closing):
        self.student, self.server, self.http, self.closing = student, server, http, closing
        self.cookie = {"Cookie": f"sessionid={factories.session_cookie(student)}"}
        self.claims = []

    def open_home(self):
        return self.http.get("/play", headers=self.cookie)

    def go_to_my_game(self):
        self.game = Game.objects.get(pk=self.open_home().headers["Location"].split("/")[-1])
        socket = sockets.open_socket(self.server, self.game, self.student)
        self.socket = self.closing.enter_context(socket)
        self.seat = Snapshot.load(self.game.pk).seat_of(self.student.pk).number
        sockets.receive(self.socket)

    def wait_for_frame(self, text):
        while text not in sockets.receive(self.socket):
            pass

    def is_due(self):
        return self.seat in Snapshot.load(self.game.pk).due

    def play_if_due(self):
        """A strong player's move, chosen from one reading of a game that bots may be changing."""
        snapshot = Snapshot.load(self.game.pk)
        if self.seat not in snapshot.due:
            return
        rules, prompt = snapshot.rules, snapshot.prompts[self.seat].number
        move = rules.bot_move(rules.view(snapshot.state, self.seat), BotLevel.HARD, Dice(prompt))
        outcome = rules.apply(snapshot.state, self.seat, move)
        # However lucky the deal, each game must still be there for the teacher to stop.
        if rules.standing(outcome.state).over:
            return
        self.socket.send(json.dumps({"prompt": prompt, "move": to_json(move)}))
        logged = wait_until(self.game.moves.filter(seat=self.seat, prompt=prompt).first)
        # On a very slow machine a stand-in may get there first.
        if logged.actor == Move.Actor.STUDENT:
            self.claims += [
                (self.game.pk, claim.question, claim.answer) for claim in outcome.claims
            ]


def go_round(children):
    for child in children:
        child.play_if_due()


@pytest.fixture
def children(school_class, server):
    with ExitStack() as closing:
        http = closing.enter_context(httpx.Client(base_url=server.url, trust_env=False, timeout=30))
        students = [factories.make_student(school_class, f"Child {n:02}") for n in range(30)]
        yield [Child(student, server, http, closing) for student in students]


def test_a_lesson_of_thirty(open_page, teacher, school_class, children):
    *on_time, latecomer = children
    page = open_page(teacher, f"/classes/{school_class.pk}/lesson")

    def tile(child):
        return page.get_by_role("button", name=child.student.display_name)

    # One click seats those who are here.
    for child in on_time:
        child.open_home()
    expect(page.get_by_text("29 of 30 here")).to_be_visible()
    page.get_by_role("button", name="Seat everyone and deal").click()
    expect(page.locator(".group")).to_have_count(8)
    for child in on_time:
        child.go_to_my_game()
    assert sorted(game.seats.count() for game in Game.objects.all()) == [3] * 3 + [4] * 5
    go_round(on_time)

    # A latecomer plays bots. The teacher's place on the page survives the news.
    tile(on_time[0]).focus()
    latecomer.go_to_my_game()
    expect(tile(latecomer)).to_contain_text("Playing bots")
    expect(tile(on_time[0])).to_be_focused()
    # Any of the three may go first, and a turn may take several moves.
    actors = latecomer.game.moves.values_list("actor", flat=True)
    both = {Move.Actor.STUDENT, Move.Actor.BOT}
    wait_until(lambda: latecomer.play_if_due() or both <= set(actors.all()))
    assert not violations(page)

    # A pause reaches everyone, and holds.
    eager = next(child for child in on_time if child.is_due())
    page.get_by_role("button", name="Pause all").click()
    for child in children:
        child.wait_for_frame("data-paused")
    eager.socket.send(json.dumps({"prompt": 1, "move": {"action": "draw"}}))
    eager.wait_for_frame('data-code="paused"')
    page.get_by_role("button", name="Resume all").click()
    expect(page.get_by_role("button", name="Pause all")).to_be_visible()

    # At the next deal the latecomer is called to their group.
    group = latecomer.student.places.get().group
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(f"#deal-{group.pk}").click()
    joined = [child for child in children if child.student.places.get().group == group]
    for child in joined:
        child.wait_for_frame('id="go"')
        child.socket.close()
        child.go_to_my_game()
    assert {child.game for child in joined} == {group.games.last()}

    # A child drops out, a bot covers, and they get their seat back.
    lost = next(child for child in joined if child.is_due())
    game, seat = lost.game, lost.seat
    lost.socket.close()
    expect(tile(lost)).to_contain_text("a bot is playing")
    wait_until(game.moves.filter(seat=seat, actor=Move.Actor.STAND_IN).exists)
    lost.go_to_my_game()
    assert (lost.game, lost.seat) == (game, seat)
    expect(tile(lost)).not_to_contain_text("a bot is playing")
    wait_until(lambda: go_round(joined) or game.moves.filter(student=lost.student).exists())
    for _ in range(3):
        go_round(children)
    # How many have had a card to play by now depends on the deal.
    wait_until(lambda: go_round(children) or sum(bool(child.claims) for child in children) > 20)

    page.get_by_role("link", name="End now").click()
    page.get_by_role("button", name="End the lesson").click()
    expect(page.get_by_role("heading", name="What this lesson showed")).to_be_visible()
    assert Lesson.objects.get().ended_at
    assert not Game.objects.filter(ended_at=None)
    lost.wait_for_frame('data-status="stopped"')

    # Each child is credited with just what their own socket sent, and so with no bot's move.
    assert sum(bool(child.claims) for child in children) > 20
    for child in children:
        logged = Claim.objects.filter(student=child.student).order_by("pk")
        assert list(logged.values_list("game", "question", "answer")) == child.claims
    assert not Move.objects.exclude(actor=Move.Actor.STUDENT).filter(student__isnull=False)


def test_a_child_is_taken_through_a_lesson_without_finding_their_own_way(
    open_page, teacher, school_class
):
    ada, *others = (factories.make_student(school_class, name) for name in ("Ada", *"BCDEF"))
    child = open_page(ada, "/play")
    page = open_page(teacher, f"/classes/{school_class.pk}/lesson")
    page.get_by_label("Warm up with a quick check").check()
    presence.mark_seen([other.pk for other in others])
    # They have no browsers, so they are kept on the register.
    Presence.objects.exclude(student=ada).update(seen_at=timezone.now() + timedelta(hours=1))
    page.get_by_role("button", name="Seat everyone and deal").click()

    expect(child.get_by_role("heading", name="Quick check", level=1)).to_be_attached()
    child.wait_for_load_state()
    factories.play_out(Game.objects.get(seats__student=ada))
    child.get_by_role("button", name="Carry on").click()
    first = ada.places.get().group
    expect(child.get_by_text(f"You’re in {first.name}!")).to_be_visible()
    page.get_by_role("button", name="End the warm-up and deal").click()
    expect(child.locator(".group-name")).to_have_text(first.name)

    # The panel stays open while the monitor behind it is refreshed.
    second = first.lesson.groups.exclude(pk=first.pk).get()
    page.get_by_role("button", name="Ada").click()
    with page.expect_response(lambda response: "showing=" in response.url):
        assert not violations(page)
    page.get_by_role("dialog").get_by_role("button", name=second.name).click()
    expect(page.get_by_text(f"Ada has moved to {second.name}.")).to_be_visible()
    expect(child.locator(".player", has_text="Pixel")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Deal again now").click()
    expect(child.locator(".group-name")).to_have_text(second.name)

    page.get_by_role("link", name="End now").click()
    page.get_by_label("Sign everyone out too").check()
    page.get_by_role("button", name="End the lesson").click()
    child.wait_for_url("**/join")
