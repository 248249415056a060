from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.limits import Refused
from games.lessons import controls, monitor
from games.live import presence
from games.models import Lesson
from tests import factories


@pytest.fixture
def assignment(school_class):
    return factories.make_assignment(school_class)


def here(*children):
    presence.mark_seen([child.pk for child in children])


def playing(lesson):
    games = lesson.games.filter(ended_at=None)
    return sorted(
        sorted(str(s.student) for s in g.seats.filter(left=False) if s.student) for g in games
    )


def test_a_device_is_one_group_whatever_else_was_chosen(tablet, children, teacher, school_class):
    ada, ben, cy, dee, eve = children
    tablet.sign_in(ada, ben, cy)
    tablet.all_here()
    here(dee, eve)
    choices = {"game": "equivalence", "how": "hand", "group_size": 2, "hands": "open"}
    choices |= {f"group_{child.pk}": 0 for child in (ada, dee, eve)}
    url = reverse("games:start_lesson", args=[school_class.pk])
    page = factories.client_for(teacher).post(url, choices, follow=True).text

    assert playing(Lesson.objects.get()) == [["Ada", "Ben", "Cy"], ["Dee", "Eve"]]
    assert page.count("Sharing a device") == 1
    assert "open-hands" in tablet.get(reverse("games:together"), follow=True).text


def test_nothing_is_dealt_until_they_are_all_here_and_there_is_no_warm_up(
    tablet, children, assignment
):
    lesson = controls.start(assignment, warm_up=True)
    tablet.sign_in(*children[:3])
    controls.call_stragglers(lesson)
    assert playing(lesson) == []
    assert tablet.all_here().context["game_id"] == lesson.games.get().pk
    assert playing(lesson) == [["Ada", "Ben", "Cy"]]


def test_a_latecomer_with_a_device_is_not_sent_to_a_shared_one(tablet, children, assignment):
    lesson = controls.start(assignment)
    tablet.sign_in(*children[:3])
    tablet.all_here()
    here(children[3])
    controls.follow(lesson, children[3])
    assert [group.places.count() for group in lesson.groups.all()] == [3, 1]


def test_children_from_two_groups_leave_their_games_to_share(tablet, children, assignment):
    ada, ben, cy, dee, _eve = children
    here(ada, ben, cy, dee)
    lesson = controls.start(assignment, by_hand=[[ada.pk, ben.pk], [cy.pk, dee.pk]])
    tablet.sign_in(ada, cy)
    tablet.all_here()
    assert playing(lesson) == [["Ada", "Cy"], ["Ben"], ["Dee"]]


def test_a_group_that_moves_to_one_device_keeps_its_game(tablet, children, assignment):
    here(*children[:3])
    lesson = controls.start(assignment)
    tablet.sign_in(*children[:3])
    assert tablet.all_here().context["game_id"] == lesson.games.get().pk


@pytest.mark.parametrize(("moves", "players"), [(0, ["Ada", "Ben", "Cy"]), (1, ["Ada", "Ben"])])
def test_a_newcomer_is_dealt_in_at_once_only_if_nobody_has_moved(
    tablet, children, assignment, moves, players
):
    lesson = controls.start(assignment)
    tablet.sign_in(*children[:2])
    tablet.all_here()
    factories.play_out(lesson.games.get(), moves)
    tablet.sign_in(children[2])
    tablet.all_here()
    assert playing(lesson) == [players]
    assert lesson.groups.get().places.count() == 3


def test_a_child_who_has_gone_makes_way_at_a_full_game(tablet, children, school_class):
    lesson = controls.start(factories.make_assignment(school_class, "equivalence"))
    tablet.sign_in(*children[:4])
    tablet.all_here()
    tablet.post(reverse("games:take_off", args=[children[0].pk]))
    tablet.sign_in(children[4])
    tablet.all_here()
    assert playing(lesson) == [["Ben", "Cy", "Dee", "Eve"]]


def test_the_teacher_is_told_why_a_sharer_cannot_be_moved(tablet, children, assignment):
    tablet.sign_in(*children[:2])
    here(*children)
    lesson = controls.start(assignment)
    children[0].refresh_from_db()
    with pytest.raises(Refused, match="Ada shares a device"):
        controls.swap_children(lesson, children[4], children[0])


def test_a_child_who_is_queueing_for_the_device_is_not_called_stuck(
    tablet, children, school_class, time_machine
):
    lesson = controls.start(factories.make_assignment(school_class, "equivalence"))
    tablet.sign_in(*children[:2])
    tablet.all_here()
    game = lesson.games.get()
    factories.rig(game, phase="adding_up", due=(0, 1))

    def stuck_after(seconds):
        time_machine.move_to(timezone.now() + timedelta(seconds=seconds))
        tablet.page(game)
        return [str(child.student) for child in monitor.look_at(lesson).needing_the_teacher]

    assert stuck_after(150) == []
    factories.make_move(game, children[0])
    assert stuck_after(10) == []
    assert stuck_after(60) == ["Ben"]
