import json
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from analytics.exports import log
from analytics.reports.filters import Filters
from classroom import rolls
from games.engine import dealing, writer
from games.live import heartbeat
from games.live.consumer import identify
from games.models import Claim, Game, Move, Presence
from tests import factories


@pytest.fixture
def game(tablet, children):
    """Ada, Ben and Cy round one device, and it is Ada's turn."""
    tablet.sign_in(*children[:3])
    tablet.all_here()
    return factories.make_game(*children[:3])


def is_covered(page):
    return "covered" in re.search(r'<body\s+class="(.*?)"', page.text, re.DOTALL)[1].split()


def stay_for(seconds, tablet, game, child, time_machine):
    """Only this child's socket is open, as on the real page."""
    visitor = identify(tablet.session.session_key, game.pk, str(child.pk))
    for _ in range(seconds // 30):
        time_machine.move_to(timezone.now() + timedelta(seconds=30))
        heartbeat.check([visitor])
        writer.tick(game.pk)


@pytest.mark.parametrize("rules_name", ["factor_match", "equivalence"])
def test_each_claim_is_logged_to_whoever_made_it_in_company(tablet, children, rules_name):
    tablet.sign_in(*children[:2])
    tablet.all_here()
    tablet.post(reverse("games:free_play_together", args=[rules_name]))
    game = Game.objects.get()
    movers = []
    while len(set(Claim.objects.values_list("student"))) < 2 and len(movers) < 60:
        child, reply = tablet.move(game)
        assert reply.status_code == 200
        movers.append(child)
    assert [move.student for move in Move.objects.order_by("pk")] == movers
    assert set(Claim.objects.values_list("student", "in_company", "answer_ms")) == {
        (child.pk, True, None) for child in children[:2]
    }


def test_only_claims_made_on_the_device_are_marked_in_the_export(tablet, children, school_class):
    tablet.sign_in(*children[:2])
    game = factories.make_game(*children[:3])
    # A Change ends a turn with no claim, so any of the three may be the last to make one.
    for child in children[:3]:
        while not Claim.objects.filter(student=child) and factories.play_out(game, 1).due:
            pass
    sheet = log.claims(rolls.everyone(school_class), Filters(), lambda done, total: None)
    assert list(sheet.columns)[-1] == "In company"
    found = {("Cy" in row, row[-1]) for row in sheet.rows}
    assert found <= {(False, "Yes"), (True, "No")}
    assert (False, "Yes") in found


def test_the_page_is_whoevers_turn_it_is_and_is_covered_until_they_ask(tablet, game, children):
    ada, ben = children[:2]
    for asked_for, covered in [(None, True), (ben, True), (ada, False)]:
        page = tablet.page(game, asked_for)
        assert page.context["request"].student == ada
        assert is_covered(page) == covered


def test_the_teacher_can_leave_hands_open(tablet, game, teacher, school_class):
    url = reverse("games:play_settings", args=[school_class.pk])
    factories.client_for(teacher).post(url, {"open_hands": "on"})
    assert not is_covered(tablet.page(game))


def test_the_board_says_whom_to_pass_to(tablet, game, children):
    factories.rig(game, seat=2)
    url = reverse("games:board", args=[game.pk])
    board = tablet.get(url, headers={"X-Student": str(children[0].pk)}).text
    assert "Pass to <bdi>Cy</bdi>" in board
    assert f"?as={children[2].pk}" in board


def test_a_screen_reader_is_told_whose_turn_it_is(tablet, game, children):
    factories.rig(game, seat=2)
    url = reverse("games:board", args=[game.pk])
    ada, _, cy = (tablet.get(url, headers={"X-Student": str(c.pk)}).text for c in children[:3])
    said = re.compile(r"<h2 data-announce>\s*<bdi>Cy</bdi>’s turn")
    assert said.search(cy)
    assert not said.search(ada)


def test_a_move_counts_only_for_the_child_whose_page_sent_it(tablet, game, children):
    ben, dee = children[1], children[3]
    assert "data-code" in tablet.move(game, {"X-Student": str(ben.pk)})[1].text
    for headers in ({}, {"X-Student": str(dee.pk)}):
        assert tablet.move(game, headers)[1].status_code == 302
    assert not Move.objects.exists()


def test_nobody_is_timed_out_or_taken_for_away_while_the_device_is_on(
    tablet, children, game, time_machine
):
    stay_for(300, tablet, game, children[1], time_machine)
    assert not Move.objects.exists()
    recently = timezone.now() - timedelta(seconds=5)
    assert game.seats.filter(seen_at__gt=recently).count() == 3
    assert Presence.objects.filter(seen_at__gt=recently).count() == 3


def test_there_are_no_waiting_questions(tablet, children, game, time_machine):
    ben = children[1]
    assert "js/waiting/panel" not in tablet.page(game, ben).text
    time_machine.move_to(timezone.now() + timedelta(seconds=20))
    url, headers = reverse("games:move", args=[game.pk]), {"X-Student": str(ben.pk)}
    reply = tablet.post(url, json.dumps({"waiting": {}}), "application/json", headers=headers)
    assert "ticket" not in reply.text


def test_a_bot_covers_at_once_for_a_child_who_leaves_and_they_can_come_back(
    tablet, children, game, monkeypatch
):
    monkeypatch.setattr("games.engine.timers.STARTED_AT", timezone.now() - timedelta(hours=1))
    ada = children[0]
    tablet.post(reverse("games:take_off", args=[ada.pk]))
    assert tablet.page(game, ada).context["request"].student != ada
    factories.let_a_bot_move(game)
    assert Move.objects.get().actor == Move.Actor.STAND_IN
    tablet.sign_in(ada)
    assert game.seats.get(student=ada, left=False).student.shared_device


def test_they_are_offered_what_all_were_set_and_a_double_tap_deals_once(tablet, children):
    ada, ben = children[:2]
    for_all = factories.make_assignment(ada.school_class, title="Sixes")
    hers = factories.make_assignment(ada.school_class, title="Catching up", whole_class=False)
    hers.students.add(ada)
    tablet.sign_in(ada, ben)
    home = tablet.all_here().text
    assert "Sixes" in home
    assert "Catching up" not in home
    for assignment in (hers, for_all, for_all):
        tablet.post(reverse("games:start_together", args=[assignment.pk]))
    assert Game.objects.get().assignment == for_all


def test_the_result_names_the_winner_and_the_next_game_has_the_newcomer(tablet, children):
    ada, ben, cy = children[:3]
    tablet.sign_in(ada, ben)
    game = dealing.deal(factories.make_assignment(ada.school_class), [ada, ben], first_seat=0)
    tablet.sign_in(cy)
    assert "Joining the next game: Cy" in tablet.page(game).text
    factories.rig(game, hands=(("change",), ("6",)))
    tablet.move(game)
    assert "Ada wins" in tablet.page(game, ada).text
    tablet.post(reverse("games:again", args=[game.pk]), headers={"X-Student": str(ada.pk)})
    assert [seat.student for seat in Game.objects.latest("pk").seats.all()] == [ada, ben, cy]
