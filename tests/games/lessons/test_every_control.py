"""Every control that a teacher has, crossed with every state that a child can be in."""

from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.models import Student
from games.engine import dealing, writer
from games.engine.snapshot import Snapshot
from games.lessons import controls, whereabouts
from games.live import presence
from games.models import Game, Lesson, Move, Presence
from tests import factories
from tests.games.lessons.screen import Screen

RULES = "/how-to-play/factor_match"


@dataclass
class Room:
    """Ada and a friend are the Owls, and two others are the Foxes."""

    lesson: Lesson
    ada: Student
    friend: Student
    fox: Student
    teachers_browser: object

    def press(self, name, *ids, **data):
        url = reverse(f"games:{name}", args=[self.lesson.school_class_id, *ids])
        response = self.teachers_browser.post(url, data)
        assert response.status_code in (200, 302)
        return response.text

    def monitor(self):
        url = reverse("games:lesson", args=[self.lesson.school_class_id])
        return self.teachers_browser.get(url).text

    def game_of(self, child):
        return whereabouts.game_of(self.lesson, child)

    def group_of(self, child):
        return self.lesson.groups.get(places__student=child)

    def finish(self, game):
        with writer.changing(game.pk) as snapshot:
            writer._end(snapshot, Game.Status.FINISHED)
            snapshot.game.sequence += 1


def playing(room):
    return Screen(room.ada, "/play")


def between_games(room):
    screen = playing(room)
    room.finish(screen.game)
    return screen


def reading_the_rules(room):
    return Screen(room.ada, RULES)


def reading_the_rules_between_games(room):
    room.finish(room.game_of(room.ada))
    return Screen(room.ada, RULES)


def looking_at_their_progress(room):
    return Screen(room.ada, "/my-progress")


def opening_old_homework(room):
    room.finish(room.game_of(room.ada))
    homework = dealing.deal(room.lesson.assignment, [room.ada, "easy"])
    return Screen(room.ada, f"/games/{homework.pk}")


def playing_bots(room):
    writer.leave(room.game_of(room.ada).pk, room.ada.pk)
    return playing(room)


def offline(room):
    """Their page asks nothing until after the teacher has acted."""
    screen = playing(room)
    Presence.objects.filter(student=room.ada).delete()
    return screen


def warming_up(room):
    return playing(room)


def offline_in_the_warm_up(room):
    return offline(room)


def looking_at_their_warm_up(room):
    return between_games(room)


def waiting_for_the_group(room):
    room.finish(room.game_of(room.ada))
    return playing(room)


IN_THE_WARM_UP = [
    *(warming_up, offline_in_the_warm_up, looking_at_their_warm_up, waiting_for_the_group),
]
STATES = [
    *(playing, between_games, playing_bots, offline, opening_old_homework),
    *(reading_the_rules, reading_the_rules_between_games, looking_at_their_progress),
    *IN_THE_WARM_UP,
]


def pause_and_resume(room, screen):
    room.press("pause", room.lesson.pk)
    assert screen.wait().is_paused
    room.press("resume", room.lesson.pk)
    assert not screen.wait().is_paused


def end_in_a_pause(room, screen):
    room.press("pause", room.lesson.pk)
    screen.wait()
    room.press("end_lesson", room.lesson.pk)
    assert not screen.wait().is_paused
    assert not room.lesson.games.filter(ended_at=None)


def end_the_warm_up(room, screen):
    assert ("End the warm-up" in room.monitor()) == bool(room.lesson.warm_up)
    room.press("end_warm_up", room.lesson.pk)
    assert "End the warm-up" not in room.monitor()
    if room.lesson.warm_up:
        assert screen.wait().game.assignment == room.lesson.assignment


def deal_again(room, screen):
    room.press("end_warm_up", room.lesson.pk)
    presence.mark_seen([room.ada.pk])
    owls = room.group_of(room.ada)
    last = owls.games.last()
    room.press("deal_again", room.lesson.pk, owls.pk, last.pk if last else 0)
    assert screen.wait().game == owls.games.last() != last


def move_for_them(room, screen):
    game = room.game_of(room.ada)
    is_due = game and (now := Snapshot.load(game.pk)).seat_of(room.ada.pk).number in now.due
    said = room.press("move_for", room.lesson.pk, room.ada.pk)
    assert ("A bot moved" if is_due else "It is not") in said
    assert Move.objects.filter(actor=Move.Actor.STAND_IN).count() == bool(is_due)


def move_to_another_group(room, screen):
    foxes = room.group_of(room.fox)
    room.press("move_child", room.lesson.pk, room.ada.pk, foxes.pk)
    assert_has_joined(foxes, room, screen)


def swap(room, screen):
    foxes = room.group_of(room.fox)
    room.press("swap", room.lesson.pk, room.ada.pk, room.fox.pk)
    assert_has_joined(foxes, room, screen)


def assert_has_joined(group, room, screen):
    shown = screen.wait().game
    assert room.group_of(room.ada) == group
    assert not shown or shown.group in (None, group)
    assert room.game_of(room.ada) or room.lesson.warm_up


def make_new_groups(room, screen):
    room.press("start_lesson", game="equivalence", how="random", replacing=room.lesson.pk)
    shown = screen.wait().game
    assert (shown.rules_name, shown.over) == ("equivalence", False)


def sign_everyone_out(room, screen):
    room.press("sign_everyone_out")
    assert screen.wait().address == "/join"


CONTROLS = [
    *(pause_and_resume, end_in_a_pause, end_the_warm_up, deal_again, move_for_them),
    *(move_to_another_group, swap, make_new_groups, sign_everyone_out),
]


@pytest.fixture
def room_in(arrive, assignment, teacher, time_machine):
    def made(*, warm_up):
        ada, friend, fox, cub = arrive(4)
        by_hand = [[ada.pk, friend.pk], [fox.pk, cub.pk]]
        lesson = controls.start(assignment, by_hand=by_hand, warm_up=warm_up)
        time_machine.move_to(timezone.now() + timedelta(seconds=2))
        return Room(lesson, ada, friend, fox, factories.client_for(teacher))

    return made


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("control", CONTROLS)
def test_each_control_reaches_a_child_wherever_they_are(room_in, control, state):
    room = room_in(warm_up=state in IN_THE_WARM_UP)
    screen = state(room)
    if state not in (offline, offline_in_the_warm_up):
        screen.wait()
    control(room, screen)


@pytest.mark.parametrize("trouble", ["stuck", "offline"])
def test_the_warm_up_can_be_ended_when_the_last_children_are_in_trouble(
    room_in, time_machine, trouble
):
    room = room_in(warm_up=True)
    time_machine.shift(timedelta(seconds=50))
    if trouble == "stuck":
        presence.mark_seen(Student.objects.values_list("pk", flat=True))
    page = room.monitor()
    assert page.count(f'class="child {trouble}"') == 4
    assert "End the warm-up and deal" in page


@pytest.mark.parametrize("watching", ["child", "teacher"])
def test_a_group_that_has_warmed_up_is_dealt_with_no_button_pressed(room_in, watching):
    room = room_in(warm_up=True)
    screen = playing(room)
    for child in room.ada, room.friend:
        room.finish(room.game_of(child))
    if watching == "child":
        screen.wait()
    else:
        room.monitor()
    assert (
        room.game_of(room.ada) == room.game_of(room.friend) == room.group_of(room.ada).games.get()
    )


def test_reading_the_rules_after_a_game_does_not_deal_the_next(room_in):
    room = room_in(warm_up=False)
    assert reading_the_rules_between_games(room).wait().address == RULES
    assert room.game_of(room.friend) is None


def test_a_pause_names_those_whom_it_cannot_reach(room_in):
    room = room_in(warm_up=False)
    offline(room)
    assert f"not told yet: {room.ada}" in room.press("pause", room.lesson.pk)


def test_new_groups_keep_the_lessons_totals_and_either_page_ends_it(room_in):
    room = room_in(warm_up=False)
    factories.play_out(room.game_of(room.ada))
    before = room.teachers_browser.get(f"/classes/{room.lesson.school_class_id}/lesson")
    right = before.context["now"].right_answers
    assert right > 0
    room.press("start_lesson", game="equivalence", how="random", replacing=room.lesson.pk)
    assert f"{right} right answer" in room.monitor()
    room.press("end_lesson", room.lesson.pk)
    page = room.monitor()
    assert "Last lesson" in page
    assert f"{right} right answer" in page
    assert "1 game finished" in page
