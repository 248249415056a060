"""A child is warned before a bot moves for them and told afterwards. Its play is never theirs."""

import pytest
from django.urls import reverse

from analytics.exports import one_child
from classroom.models import Student
from games.engine import timers, writer
from games.engine.messages import Message
from games.engine.snapshot import Snapshot
from games.live import presence
from games.models import Move
from tests import factories
from tests.factories import client_for
from tests.games.engine.reading import screen

WARNING = "Time is nearly up. A bot will take this turn for you. I need more time"


def test_an_idle_child_is_warned_and_nobody_else_sees_it(wait, game, ada, ben):
    wait(65, ada, ben)
    assert WARNING not in screen(game, ada)
    sequence = Snapshot.load(game.pk).game.sequence

    wait(10, ada, ben)

    assert f"15 {WARNING}" in screen(game, ada)
    assert "nearly up" not in screen(game, ben)
    assert Snapshot.load(game.pk).game.sequence > sequence


def test_a_sign_of_work_lifts_the_warning(wait, game, ada, ben):
    wait(75, ada, ben)

    writer.submit(game.pk, ada.pk, Message(1, None))

    assert WARNING not in screen(game, ada)


def test_a_child_who_has_worked_for_long_is_warned_and_can_ask_for_more_time(wait, game, ada, ben):
    for _ in range(2):
        for _ in range(5):
            wait(45, ada, ben)
            writer.submit(game.pk, ada.pk, Message(1, None))
        assert WARNING in screen(game, ada)

        writer.submit(game.pk, ada.pk, Message(1, None, more_time=True))

        assert WARNING not in screen(game, ada)
    assert not Move.objects.exists()


def test_a_classmate_coming_back_brings_a_warning_and_not_a_bot(wait, game, ada, ben):
    wait(300, ada)

    presence.arrive(game.pk, ben.pk)
    wait(15, ada, ben)

    assert WARNING in screen(game, ada)
    assert not Move.objects.exists()


def test_a_pause_or_a_restart_lifts_the_warning(wait, game, ada, ben, monkeypatch):
    wait(75, ada, ben)
    writer.set_paused(game.pk, True)
    writer.set_paused(game.pk, False)
    assert WARNING not in screen(game, ada)

    wait(85, ada, ben)
    monkeypatch.setattr(timers, "STARTED_AT", Snapshot.load(game.pk).now)
    wait(30, ada, ben)
    assert WARNING not in screen(game, ada)
    assert not Move.objects.exists()


def test_a_returning_child_is_told_what_the_bot_did_until_they_next_move(wait, game, ada, ben):
    factories.rig(game, hands=(("25", "35"), ("49", "121")), pile=("55", "55", "change", "9"))
    wait(70, ben)

    seen = screen(game, ada)
    assert "A bot played for you. It drew 3 cards. It changed to the" in seen
    assert "A bot (for you) changed to the" in seen
    assert "You changed" not in seen
    assert "A bot (for Ada) changed to the" in screen(game, ben)
    assert "A bot played" not in screen(game, ben)

    factories.rig(game, seat=0)
    factories.make_move(game, ada)
    assert "A bot played" not in screen(game, ada)


@pytest.mark.parametrize("hand", [("42", "25"), ("25",)], ids=["play", "draw"])
def test_a_child_gets_no_verdict_on_a_bots_move(game, ada, hand):
    factories.rig(game, hands=(hand, ("49",)))

    writer.move_for(game.pk, ada.pk)

    assert "Right!" not in screen(game, ada)
    assert "You drew" not in screen(game, ada)


def results(game, child):
    """Everything that says who won: a classmate's screen, both lists, the replay and the export."""
    teacher = client_for(child.school_class.teachers.get())
    replay = teacher.get(reverse("games:replay", args=[game.pk]), {"step": game.moves.count() + 1})
    [row] = one_child.sheets(child)[0].rows
    return (
        screen(game, game.seats.last().student),
        teacher.get(reverse("games:history", args=[child.school_class_id])).text,
        replay.text,
        "You won" in client_for(child).get(reverse("games:my_games")).text,
        row[6],
    )


def play_until_ada_wins(ada, ben, by_bot):
    """A game that replays, in which `by_bot(n)` says who makes the nth move for Ada."""
    game = factories.make_game(ada, ben, deck=["12"] * 30)
    for turn in range(7):
        if by_bot(turn):
            writer.move_for(game.pk, ada.pk)
        else:
            factories.make_move(game, ada)
        if turn < 6:
            factories.make_move(game, ben)
    return game


def test_a_win_that_a_bot_did_most_of_is_not_the_childs(ada, ben):
    game = play_until_ada_wins(ada, ben, by_bot=lambda turn: turn > 1)

    theirs, listed, replayed, in_her_list, exported = results(game, ada)

    assert "A bot (for Ada) wins." in theirs
    assert "A bot (for Ada) won" in listed
    assert "A bot (for Ada) won." in replayed
    assert (in_her_list, exported) == (False, "No")
    assert "👏 A bot (for you) wins." in screen(game, ada)


def test_a_child_who_missed_one_turn_keeps_their_win(ada, ben):
    game = play_until_ada_wins(ada, ben, by_bot=lambda turn: turn == 3)

    theirs, listed, replayed, in_her_list, exported = results(game, ada)

    assert "Ada wins." in theirs
    assert "Ada won" in listed
    assert "Ada won." in replayed
    assert (in_her_list, exported) == (True, "Yes")
    assert "🏆 You win!" in screen(game, ada)


def test_those_who_share_a_win_are_told_apart_in_words(ada, ben):
    game = factories.make_game(ada, ben)
    factories.rig(game, hands=(("35",), ("25",)), played=("48",), pile=(), seat=0, passes=1)
    factories.make_move(game, ada, {"action": "draw"})

    assert "A shared win: Ada &amp; Ben" in screen(game, ada)


def test_a_child_who_gave_up_does_not_win_however_near_the_end(ada, ben):
    game = factories.make_game(ada, ben, deck=["12"] * 30)
    for child in [ada, ben] * 6:
        factories.make_move(game, child)
    writer.leave(game.pk, ada.pk)
    factories.let_a_bot_move(game)

    theirs, listed, _, in_her_list, exported = results(game, ada)

    assert "A bot (for Ada) wins." in theirs
    assert "A bot (for Ada) won" in listed
    assert (in_her_list, exported) == (False, "No")


def test_a_name_that_ends_in_a_full_stop_is_never_given_a_second(ada, ben):
    Student.objects.update(display_name="Cara D.")
    game = play_until_ada_wins(ada, ben, by_bot=lambda turn: False)
    voiding = client_for(ada.school_class.teachers.get()).get(reverse("games:void", args=[game.pk]))

    for page in (*results(game, ada)[:3], voiding.text):
        assert "Cara D." in page
        assert "Cara D.." not in page


def test_a_replay_names_the_bot_even_in_a_game_that_the_first_release_stored(ada, ben):
    game = factories.make_game(ada, ben, deck=["12"] * 30)
    writer.stop(game.pk)
    played = {"action": "play", "card": 12, "factor": 3, "partner": 4, "along_with": None}
    game.moves.create(
        sequence=2, seat=0, prompt=1, actor="stand_in", data=played, created_at=game.created_at
    )
    browser, url = client_for(ada), reverse("games:replay", args=[game.pk])

    assert "Move 1 of 1: A bot (for Ada)" in browser.get(url).text
    assert "A bot (for Ada) played <b>12</b>" in browser.get(url, {"step": 2}).text
