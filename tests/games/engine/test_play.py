"""The one writer."""

import json
from datetime import timedelta
from unittest import mock

import pytest
from django.db.models import QuerySet
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import catalogue
from games.engine import messages, replay, writer
from games.engine.messages import Message
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.models import Claim, Game, Move
from tests import factories
from tests.factories import make_move

RIGHT = {"action": "play", "card": 42, "factor": 6, "partner": 7}
WRONG = {"action": "play", "card": 42, "factor": 7, "partner": 6}


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Move, Claim)]


def refusal(game, student, message):
    before = everything_stored()
    with pytest.raises(MoveRefused) as caught:
        writer.submit(game.pk, student.pk, message)
    assert everything_stored() == before
    assert caught.value.message.strip()
    return caught.value.code


def test_a_move_and_its_claims_are_logged_against_the_child(game, ada, time_machine):
    time_machine.move_to(timezone.now() + timedelta(seconds=10))
    make_move(game, ada, RIGHT, find=3000, answer=2000, recall=1000)

    assert Move.objects.get().student == ada
    columns = "kind", "student", "times_table", "mistake", "find_ms", "answer_ms"
    assert list(Claim.objects.order_by("pk").values_list(*columns)) == [
        ("call", ada.pk, 6, "", 3000, 2000),
        ("completion", ada.pk, 6, "", None, 1000),
    ]


def test_wrong_maths_is_a_claim_and_not_an_error(game, ada):
    snapshot = make_move(game, ada, WRONG)

    claim = Claim.objects.get()
    assert (claim.mistake, claim.hand) == ("one_card_only", ["42", "25", "35"])
    assert snapshot.due == {0}


def test_a_time_longer_than_the_server_saw_is_dropped(game, ada):
    make_move(game, ada, WRONG, find=3_600_000, answer=500)

    assert list(Claim.objects.values_list("find_ms", "answer_ms")) == [(None, None)]


def test_a_double_tap_answers_once(game, ada):
    writer.submit(game.pk, ada.pk, Message(1, WRONG))

    assert refusal(game, ada, Message(1, WRONG)) == "stale"


def test_a_move_sent_out_of_turn_cannot_land_later(game, ada, ben):
    early = Message(1, {"action": "draw"})
    assert refusal(game, ben, early) == "out_of_turn"

    make_move(game, ada, RIGHT)

    assert refusal(game, ben, early) == "stale"


def test_a_card_that_is_not_held_is_refused(game, ada):
    assert refusal(game, ada, Message(1, {**RIGHT, "card": 36})) == "card_not_held"


@pytest.mark.parametrize("move", [{}, {"action": "win"}, {**RIGHT, "card": "42"}])
def test_a_move_of_the_wrong_shape_is_refused(game, ada, move):
    assert refusal(game, ada, Message(1, move)) == "malformed"


def test_a_child_without_a_seat_is_refused(game, school_class):
    assert refusal(game, factories.make_student(school_class), Message(1, RIGHT)) == "not_seated"


def test_a_pause_holds_moves_and_keeps_the_prompt(game, ada):
    writer.set_paused(game.pk, True)
    assert refusal(game, ada, Message(1, RIGHT)) == "paused"

    writer.set_paused(game.pk, False)

    assert writer.submit(game.pk, ada.pk, Message(1, RIGHT)).due == {1}


def test_a_stopped_game_takes_no_more_moves(game, ada):
    writer.stop(game.pk)

    assert refusal(game, ada, Message(1, RIGHT)) == "over"
    assert not game.seats.filter(won=True).exists()


def test_a_game_stops_when_its_last_child_leaves(game, ada, ben):
    writer.leave(game.pk, ada.pk)
    assert Game.objects.get().status == "playing"

    writer.leave(game.pk, ben.pk)
    assert Game.objects.get().status == "stopped"


def test_the_log_cannot_be_rewritten(game, ada):
    make_move(game, ada, WRONG)

    with pytest.raises(TypeError):
        Claim.objects.update(mistake="")
    with pytest.raises(TypeError):
        Move.objects.get().save()


def test_a_move_takes_few_queries(game, ada, django_assert_num_queries):
    # The game, its seats, the move, its two claims, and the new state.
    with django_assert_num_queries(6):
        writer.submit(game.pk, ada.pk, Message(1, RIGHT))


def test_a_move_waits_for_the_orm_to_write_no_sql(game, ada):
    with mock.patch.object(QuerySet, "__init__", side_effect=AssertionError):
        writer.submit(game.pk, ada.pk, Message(1, RIGHT))
    assert Move.objects.count() == 1


@pytest.mark.parametrize("name", catalogue.entries())
def test_a_game_replays_from_its_log_to_the_same_state(name, school_class):
    seats = min(catalogue.entries()[name].rules.seats)
    students = [factories.make_student(school_class) for _ in range(seats)]
    game = factories.make_game(*students, rules_name=name)

    end = factories.play_out(game)

    assert replay.steps(game)[-1].state == end.state == Snapshot.load(game.pk).state
    assert tuple(game.seats.filter(won=True).values_list("number", flat=True)) == tuple(
        sorted(end.standing.winners)
    )


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        ("", "malformed"),
        ("[" * 4000, "malformed"),
        (b"\xff\xfe", "malformed"),
        ('{"prompt": 1}', "malformed"),
        ('{"prompt": 1, "move": {}, "times": {"find": -1}}', "malformed"),
        ('{"prompt": 1, "move": {"total": "\\u0000"}}', "malformed"),
        (json.dumps({"prompt": 1, "move": {"total": "9" * 4096}}), "too_big"),
    ],
    ids=range(7),
)
def test_an_unreadable_message_is_refused(raw, code):
    with pytest.raises(MoveRefused) as caught:
        messages.read(raw)
    assert caught.value.code == code


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=8,
)


@pytest.mark.parametrize("name", catalogue.entries())
def test_any_message_is_judged_or_changes_nothing(name, school_class):
    rules = catalogue.entries()[name].rules
    students = [factories.make_student(school_class) for _ in range(min(rules.seats))]
    game = factories.make_game(*students, rules_name=name)
    # Well-typed moves with any values, and the same fields holding anything at all.
    typed = st.builds(rules.move_type, **dict.fromkeys(rules.move_type.__annotations__, ...))
    fields = st.dictionaries(st.sampled_from(list(rules.move_type.__annotations__)), JSON)

    @settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(move=typed.map(factories.to_json) | fields | JSON, times=st.just({}) | JSON)
    def check(move, times):
        before, moves = everything_stored(), Move.objects.count()
        snapshot = Snapshot.load(game.pk)
        seat = min(snapshot.due, default=0)
        raw = json.dumps({"prompt": snapshot.prompts[seat].number, "move": move, "times": times})
        try:
            writer.submit(game.pk, students[seat].pk, messages.read(raw))
        except MoveRefused:
            assert everything_stored() == before
        else:
            assert Move.objects.count() == moves + (move is not None)

    check()
