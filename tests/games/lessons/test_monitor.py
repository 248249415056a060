from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.engine import writer
from games.engine.messages import Message
from games.lessons import controls, monitor, whereabouts
from games.lessons.monitor import Doing
from games.live import presence
from games.models import Claim, KeepApart, Move
from tests import factories

HTMX = {"HX-Request": "true"}
WRONG_CALL = {"action": "play", "card": 25, "factor": 5, "partner": 5}


@pytest.fixture
def lesson(ada, ben, assignment, monkeypatch):
    """Ada is to play on 48."""
    presence.mark_seen([ada.pk, ben.pk])
    monkeypatch.setattr("games.engine.dealing.first_seat_after", lambda previous, seats: 0)
    lesson = controls.start(assignment, by_hand=[[ada.pk, ben.pk]])
    hands = (("42", "25", "35"), ("121", "49"))
    factories.rig(lesson.games.get(), hands=hands, played=("48",))
    return lesson


def doing(lesson):
    return {child.student.display_name: child.doing for child in monitor.look_at(lesson).children}


def press(teacher, lesson, name, *ids):
    url = reverse(f"games:{name}", args=[lesson.school_class_id, lesson.pk, *ids])
    return factories.client_for(teacher).post(url, headers=HTMX)


def test_it_shows_whose_turn_it_is(lesson):
    assert doing(lesson) == {"Ada": Doing.TURN, "Ben": Doing.IN_GAME}


def test_two_wrong_tries_are_stuck(lesson, ada):
    factories.make_move(lesson.games.get(), ada, WRONG_CALL)
    assert doing(lesson)["Ada"] == Doing.TURN
    factories.make_move(lesson.games.get(), ada, WRONG_CALL)
    assert doing(lesson)["Ada"] == Doing.STUCK


@pytest.mark.parametrize(("no_timers", "shown"), [(False, Doing.STUCK), (True, Doing.TURN)])
def test_a_long_wait_is_stuck_unless_the_child_has_no_timers(
    lesson, ada, time_machine, no_timers, shown
):
    ada.no_timers = no_timers
    ada.save()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    presence.arrive(lesson.games.get().pk, ada.pk)
    assert doing(lesson)["Ada"] == shown


def test_a_child_who_is_working_on_a_move_is_given_longer(lesson, ada, time_machine):
    game, shown = lesson.games.get(), []
    for _ in range(2):
        time_machine.move_to(timezone.now() + timedelta(seconds=70))
        presence.arrive(game.pk, ada.pk)
        writer.submit(game.pk, ada.pk, Message(prompt=1, move=None))
        shown.append(doing(lesson)["Ada"])
    assert shown == [Doing.TURN, Doing.STUCK]


def test_a_child_who_wakes_up_in_a_homework_game_is_brought_in(lesson, teacher, arrive):
    [sleeper] = arrive(1)
    assert whereabouts.lesson_game(sleeper.pk) is None
    factories.client_for(teacher).get(reverse("games:lesson", args=[lesson.school_class_id]))
    assert whereabouts.lesson_game(sleeper.pk).lesson == lesson


def test_a_child_is_offline_and_then_covered(lesson, time_machine):
    time_machine.move_to(timezone.now() + timedelta(seconds=20), tick=False)
    assert doing(lesson) == {"Ada": Doing.MISSED, "Ben": Doing.OFFLINE}
    time_machine.shift(timedelta(seconds=30))
    assert doing(lesson)["Ben"] == Doing.COVERED


def test_a_pair_that_could_not_be_parted_is_pointed_out(lesson, ada, ben):
    assert not monitor.look_at(lesson).groups[0].has_clash
    KeepApart.objects.create(one=ada, other=ben)
    assert monitor.look_at(lesson).groups[0].has_clash


def test_the_teacher_sees_a_mistake_and_the_projector_does_not(lesson, teacher, ada):
    factories.make_move(lesson.games.get(), ada, WRONG_CALL)
    client, class_id = factories.client_for(teacher), lesson.school_class_id
    mistake = "Played 25 on 48"
    assert mistake in client.get(reverse("games:lesson", args=[class_id])).text
    assert (
        mistake
        in client.get(reverse("games:lesson_child", args=[class_id, lesson.pk, ada.pk])).text
    )
    projected = client.get(reverse("games:projector", args=[class_id])).text
    assert lesson.school_class.spaced_code in projected
    assert "Ada" in projected
    assert mistake not in projected


def test_a_move_made_for_a_child_is_not_theirs(lesson, teacher, ada, ben):
    assert "not Ben’s turn" in press(teacher, lesson, "move_for", ben.pk).text
    assert "A bot moved for Ada" in press(teacher, lesson, "move_for", ada.pk).text
    assert Move.objects.values_list("actor", "student").get() == (Move.Actor.STAND_IN, None)
    assert not Claim.objects.exists()


def test_a_button_reaches_no_child_of_another_class(lesson, teacher):
    stranger = factories.make_student(factories.make_class(teacher))
    assert (
        press(teacher, lesson, "move_child", stranger.pk, lesson.groups.get().pk).status_code == 404
    )


def test_a_button_on_a_lesson_that_has_ended_says_so(lesson, teacher):
    controls.end(lesson)
    assert "That lesson has ended" in press(teacher, lesson, "pause").text


def test_a_refresh_takes_the_same_queries_for_thirty_children_as_for_two(
    lesson, teacher, arrive, ada
):
    client = factories.client_for(teacher)
    url = reverse("games:lesson", args=[lesson.school_class_id])

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert "Owls" in client.get(url, {"showing": lesson.pk}, headers=HTMX).text
        return len(made)

    few = queries()
    factories.make_move(lesson.games.get(), ada, WRONG_CALL)
    for child in arrive(28):
        controls.follow(lesson, child)
    assert queries() == few <= 16
