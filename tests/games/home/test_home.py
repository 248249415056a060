"""A child's own time: choosing what to play, against bots or with classmates."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.engine import writer
from games.engine.messages import Message
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.home import rooms
from games.live import presence
from games.models import Game, KeepApart
from tests import factories
from tests.factories import client_for, make_assignment

HOME = "/play"
HTMX = {"HX-Request": "true"}
DAY = timedelta(days=1)


@pytest.fixture
def assignment(school_class):
    return make_assignment(school_class)


def titles(child):
    return re.findall(r'<h2 id="task-\d+">(.*?)</h2>', client_for(child).get(HOME).text)


def press(child, name, thing, **data):
    return client_for(child).post(reverse(f"games:{name}", args=[thing.pk]), data).url


def players(game):
    return [seat.student or seat.bot_level for seat in game.seats.all()]


def finish(game):
    """Play it out, with everyone still looking at the result."""
    factories.play_out(game)
    seats = game.seats.all()
    presence.mark_seen([seat.student_id for seat in seats], [seat.pk for seat in seats])


def test_what_is_due_soonest_comes_first_and_what_is_done_comes_last(ada, ben, school_class):
    today = timezone.localdate()
    finish(factories.make_game(ada, ben, title="Done", due_on=today))
    make_assignment(school_class, title="Tomorrow", due_on=today + DAY)
    make_assignment(school_class, title="Any time")
    make_assignment(school_class, title="Overdue", due_on=today - DAY)
    assert titles(ada) == ["Overdue", "Tomorrow", "Any time", "Done"]


def test_a_child_sees_and_starts_only_what_is_open_to_them(ada, ben, school_class):
    bens = make_assignment(school_class, title="For Ben", whole_class=False)
    bens.students.add(ben)
    closed = make_assignment(school_class, closed=True)
    later = make_assignment(school_class, opens_on=timezone.localdate() + DAY)
    assert (titles(ada), titles(ben)) == ([], ["For Ben"])
    assert {press(ada, "start", each) for each in (bens, closed, later)} == {HOME}
    assert not Game.objects.exists()


def test_an_open_page_notices_new_work(ada, school_class):
    assert "HX-Redirect" not in client_for(ada).get(HOME, {"offer": ""}, headers=HTMX)
    make_assignment(school_class)
    assert client_for(ada).get(HOME, {"offer": ""}, headers=HTMX)["HX-Redirect"] == HOME


def test_a_game_against_bots_is_resumed_until_it_is_given_up(ada, assignment):
    url = press(ada, "start", assignment, level="hard")
    game = Game.objects.get()
    assert players(game) == [ada, "hard", "hard"]
    assert f'href="{url}">Carry on' in client_for(ada).get(HOME).text
    assert press(ada, "start", assignment, level="easy") == url

    assert press(ada, "leave", game) == press(ada, "leave", game) == HOME
    assert 'value="hard" checked' in client_for(ada).get(HOME).text
    assert press(ada, "start", assignment) != url


def test_the_first_turn_against_bots_is_drawn_by_lot(ada, assignment, monkeypatch):
    first_seats = set()
    for seed in "abcdefghij":
        monkeypatch.setattr("games.engine.dealing.secrets.token_hex", lambda size, seed=seed: seed)
        game = rooms.play_bots(ada, assignment, "easy")
        first_seats.add(Snapshot.load(game.pk).standing.first_seat)
        writer.stop(game.pk)
    assert first_seats == {0, 1, 2}


def test_a_child_is_not_told_that_they_won_when_a_bot_did(school_class):
    bolt = factories.make_student(school_class, "Bolt")
    game = factories.make_game("easy", bolt)
    writer.stop(game.pk)
    for winner in game.seats.all():
        game.seats.update(won=False)
        game.seats.filter(pk=winner.pk).update(won=True)
        page = client_for(bolt).get(reverse("games:my_games"))
        assert ("You won" in page.text) == (winner.student == bolt)


def test_a_quick_check_is_played_alone(ada, school_class):
    press(ada, "start", make_assignment(school_class, "quick_check"), classmates="yes")
    assert players(Game.objects.get(status="playing")) == [ada]


def test_a_classmate_is_invited_and_joins(ada, ben, assignment):
    url = press(ada, "start", assignment, classmates="yes")
    room = Game.objects.get()
    press(ada, "start_room", room)
    assert Game.objects.get().status == "waiting"

    assert "<strong>Ada</strong> wants to play" in client_for(ben).get(HOME).text
    assert press(ben, "start", assignment, classmates="yes") == url
    press(ben, "start_room", room)
    assert players(Game.objects.get(status="playing")) == [ada, ben]


def test_a_child_with_a_game_half_played_can_still_join_a_classmate(ada, ben, assignment):
    press(ben, "start", assignment)
    assert rooms.play_classmates(ada, assignment) == rooms.play_classmates(ben, assignment)


def test_a_room_is_not_offered_once_its_child_has_gone(ada, ben, assignment, time_machine):
    room = rooms.play_classmates(ada, assignment)
    assert rooms.rooms_open_to(ben) == [room]
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert rooms.rooms_open_to(ben) == []


def test_a_pair_who_are_kept_apart_do_not_meet_in_a_room(ada, ben, assignment):
    KeepApart.objects.create(one=ada, other=ben)
    assert rooms.play_classmates(ada, assignment) != rooms.play_classmates(ben, assignment)


def test_a_full_room_takes_no_more(school_class):
    assignment = make_assignment(school_class, "equivalence")
    for _ in range(5):
        rooms.play_classmates(factories.make_student(school_class), assignment)
    assert [game.seats.count() for game in Game.objects.order_by("pk")] == [4, 1]


def test_a_room_is_dealt_without_those_who_left_it(ada, ben, school_class, assignment):
    leaver, sleeper = (factories.make_student(school_class) for _ in range(2))
    [room] = {rooms.play_classmates(child, assignment) for child in (leaver, ada, sleeper, ben)}
    press(leaver, "leave", room)
    sleeper.seats.update(seen_at=timezone.now() - timedelta(seconds=20))
    press(ada, "start_room", room)
    assert players(room) == [ada, ben]
    assert factories.play_out(room).game.status == "finished"


def test_playing_again_deals_once_to_everyone_and_passes_the_first_turn_on(ada, ben):
    first = factories.make_game(ada, ben, first_seat=0)
    finish(first)
    assert press(ada, "again", first) == press(ada, "again", first) == press(ben, "again", first)
    second = Game.objects.exclude(pk=first.pk).get()
    assert players(second) == [ada, ben]
    assert Snapshot.load(second.pk).standing.first_seat == 1


def test_a_child_who_has_gone_home_is_not_dealt_in_again(ada, ben):
    first = factories.make_game(ada, ben)
    finish(first)
    client_for(ben).get(HOME)
    press(ada, "again", first)
    assert players(Game.objects.get(status="playing")) == [ada, "medium", "medium"]
    assert press(ben, "again", first) == HOME


def test_going_home_leaves_a_room(ada, ben, school_class, assignment):
    cara = factories.make_student(school_class, "Cara")
    [room] = {rooms.play_classmates(child, assignment) for child in (ada, ben, cara)}
    client_for(ada).get(HOME)
    assert players(room) == [ben, cara]


def test_a_late_poll_from_home_does_not_part_children_who_are_meeting(ada, ben, assignment):
    for child in ada, ben:
        room = rooms.play_classmates(child, assignment)
        client_for(child).get(HOME, headers={"HX-Request": "true"})
    press(ada, "start_room", room)
    assert players(Game.objects.get(status="playing")) == [ada, ben]


@pytest.mark.parametrize("has_seen_it", [False, True])
def test_a_child_who_finishes_as_the_next_game_is_dealt_is_not_in_it(ada, ben, has_seen_it):
    first = factories.make_game(ada, ben)
    finish(first)
    url = press(ada, "again", first)
    if has_seen_it:
        client_for(ben).get(url)

    for child in ada, ben:
        client_for(child).get(HOME)

    assert players(Game.objects.get(status="playing")) == [ada, ben if has_seen_it else "medium"]


def test_a_child_unticked_from_an_assignment_leaves_its_game_and_is_told(ada, ben):
    game = factories.make_game(ada, ben)
    teacher = client_for(ada.school_class.teachers.get())
    form = {"game": "factor_match", "who": "chosen", "students": [ben.pk], "focus": "none"}

    teacher.post(reverse("games:edit_assignment", args=[game.assignment_id]), form)

    assert (list(rooms.unfinished(ada)), list(rooms.unfinished(ben))) == ([], [game])
    with pytest.raises(MoveRefused):
        writer.submit(game.pk, ada.pk, Message(1, {"action": "draw"}))
    browser = client_for(ada)
    for _ in range(2):
        browser.get(reverse("games:board", args=[game.pk]))
    assert browser.get(HOME).text.count("Your teacher has changed that work") == 1


def test_a_closed_assignment_is_not_played_again(ada, ben):
    game = factories.make_game(ada, ben, closed=True)
    finish(game)
    assert press(ada, "again", game) == HOME


def test_past_games_link_to_their_replays(ada, ben):
    played, voided = factories.make_game(ada, ben), factories.make_game(ada, ben)
    factories.make_game(ada, ben)
    for game in played, voided:
        writer.stop(game.pk)
    Game.objects.filter(pk=voided.pk).update(voided=True)
    page = client_for(ada).get(reverse("games:my_games")).text
    assert re.findall(r"/games/(\d+)/replay", page) == [str(played.pk)]


def test_playing_again_respects_a_pair_that_has_since_been_kept_apart(ada, ben):
    first = factories.make_game(ada, ben)
    finish(first)
    KeepApart.objects.create(one=ada, other=ben)
    assert ben not in players(rooms.again(first, ada))
