"""No game ever stalls, and nothing that a bot does counts for a child."""

import pytest
from django.utils import timezone

from games.engine import timers, writer
from games.engine.messages import Message
from games.engine.snapshot import Snapshot
from games.live import presence
from games.models import Claim, Game, Move
from games.rules.protocol import BotLevel
from tests import factories


def actors():
    return list(Move.objects.order_by("sequence").values_list("actor", "seat", "student"))


def test_a_bot_takes_its_turn_and_leaves_no_claim(wait, ada):
    factories.make_game(BotLevel.HARD, ada)

    wait(5, ada)

    assert actors() == [("bot", 0, None)]
    assert not Claim.objects.exists()


def test_ticking_twice_moves_once(wait, ada, time_machine):
    game = factories.make_game(BotLevel.HARD, ada)
    time_machine.shift(5)

    writer.tick(game.pk)
    writer.tick(game.pk)

    assert Move.objects.count() == 1


def test_a_bot_moves_for_an_idle_child_after_ninety_seconds(wait, game, ada, ben):
    wait(85, ada, ben)
    assert actors() == []

    wait(10, ada, ben)
    assert actors() == [("stand_in", 0, None)]
    assert not Claim.objects.exists()


def test_the_bot_finishes_the_turn_and_then_gives_the_seat_back(wait, game, ada, ben):
    factories.rig(game, hands=(("25", "35"), ("49", "121")), pile=("55", "42", "99"))

    wait(105, ada, ben)

    assert actors() == [("stand_in", 0, None)] * 3
    snapshot = Snapshot.load(game.pk)
    assert snapshot.due == {1}
    assert not snapshot.prompts[0].taken_over


def test_a_child_at_work_gets_longer_but_not_for_ever(wait, game, ada, ben):
    for _ in range(3):
        wait(60, ada, ben)
        writer.submit(game.pk, ada.pk, Message(1, None))
    wait(55, ada, ben)
    assert actors() == []

    writer.submit(game.pk, ada.pk, Message(1, None))
    wait(10, ada, ben)
    assert actors() == [("stand_in", 0, None)]


def test_a_child_playing_only_bots_is_never_hurried(wait, ada):
    factories.make_game(ada, BotLevel.EASY)

    wait(300, ada)

    assert actors() == []


def test_only_the_teacher_can_hurry_a_child_with_no_timers(wait, game, ada, ben):
    ada.no_timers = True
    ada.save()
    wait(300, ada, ben)
    assert actors() == []

    writer.move_for(game.pk, ada.pk)
    assert actors() == [("stand_in", 0, None)]


def test_a_bot_covers_for_a_child_who_drops_out(wait, game, ben):
    wait(40, ben)
    assert actors() == []

    wait(10, ben)
    assert actors() == [("stand_in", 0, None)]


def test_a_child_who_returns_takes_the_seat_back_in_mid_turn(wait, game, ada, ben):
    factories.rig(game, hands=(("25", "35"), ("49", "121")), pile=("55", "42", "99"))
    while not actors():
        wait(5, ben)

    wait(30, ada, ben)

    assert len(actors()) == 1


def test_a_game_that_everyone_left_waits_until_someone_returns(wait, game, ben):
    wait(300)
    assert actors() == []
    assert Game.objects.get().due_at is None

    presence.arrive(game.pk, ben.pk)
    assert actors() == [("stand_in", 0, None)]


def test_a_pause_stops_the_clocks(wait, game, ada, ben):
    wait(60, ada, ben)
    writer.set_paused(game.pk, True)
    wait(300, ada, ben)
    writer.set_paused(game.pk, False)
    wait(60, ada, ben)

    assert actors() == []


def test_a_restart_gives_children_time_to_come_back(wait, game, ben, time_machine, monkeypatch):
    time_machine.shift(600)
    monkeypatch.setattr(timers, "STARTED_AT", timezone.now())

    wait(30, ben)

    assert actors() == []


@pytest.mark.parametrize("seconds", [30, 3600])
def test_bots_go_on_when_the_clock_is_put_back(wait, ada, time_machine, seconds):
    wait(5)
    factories.make_game(BotLevel.HARD, ada)

    time_machine.shift(-seconds)
    wait(10, ada)

    assert actors() == [("bot", 0, None)]


def test_a_child_who_goes_is_still_covered_when_the_clock_is_put_back(
    wait, game, ada, ben, time_machine
):
    wait(5, ada, ben)

    time_machine.shift(-3600)
    wait(40, ben)
    assert actors() == []

    wait(15, ben)
    assert actors() == [("stand_in", 0, None)]
    assert list(presence.seen_within(ada.school_class, presence.ONLINE_FOR)) == [ben]


def test_the_clock_going_forward_hurries_nobody_unwarned(wait, game, ada, ben, time_machine):
    time_machine.shift(600)

    wait(15, ada, ben)

    assert actors() == []
