from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.models import School
from games.assignments.progress import Status, count_by_status, progress_of, status_counts
from games.engine import writer
from games.engine.snapshot import Snapshot
from games.history import past_games
from games.models import Assignment, Claim
from tests import factories

# Calling 6, and completing 6 × 7 = 42, are two answers.
RIGHT = {"action": "play", "card": 42, "factor": 6, "partner": 7}
WRONG = {"action": "play", "card": 25, "factor": 5, "partner": 5}
FRIDAY = date(2031, 3, 7)


def progress(game, child, **changes):
    if changes:
        Assignment.objects.update(**changes)
    assignment = Assignment.objects.get(pk=game.assignment_id)
    [[found]] = progress_of([assignment], [child]).values()
    assert status_counts([assignment], [child]) == {assignment: count_by_status([found])}
    return found


def test_the_goal_is_met_by_right_answers_alone(game, ada, ben, school_class):
    factories.make_move(game, ada, WRONG)
    assert progress(game, ada, goal=2).status == Status.STARTED
    factories.make_move(game, ada, RIGHT)
    assert (progress(game, ada).status, progress(game, ada).right_answers) == (Status.DONE, 2)
    assert progress(game, ben).right_answers == 0
    assert progress(game, factories.make_student(school_class)).status == Status.NOT_STARTED


def test_answers_after_a_hint_do_not_count(game, ada):
    for move in WRONG, WRONG, WRONG, RIGHT:
        factories.make_move(game, ada, move)
    assert Claim.objects.filter(mistake="").count() == 2
    assert progress(game, ada).right_answers == 0


def test_a_copy_of_the_same_fraction_does_not_count(game, ada):
    factories.make_move(game, ada, RIGHT)
    copy = Claim.objects.first()
    copy.pk, copy._state.adding, copy.telling = None, True, False
    copy.save()
    assert progress(game, ada).right_answers == 2


def test_a_voided_game_does_not_count_until_it_is_restored(game, ada):
    factories.make_move(game, ada, RIGHT)
    past_games.set_voided(game, True)
    assert progress(game, ada, goal=2).status == Status.NOT_STARTED
    past_games.set_voided(game, False)
    assert progress(game, ada).status == Status.DONE


def test_with_no_goal_a_finished_game_is_enough(ada, ben):
    game = factories.make_game(ada, ben)
    assert progress(game, ada).status == Status.STARTED
    factories.play_out(game)
    assert progress(game, ada).status == progress(game, ben).status == Status.DONE


def test_a_game_that_a_bot_played_for_a_child_is_not_their_homework(ada, ben):
    game = factories.make_game(ada, ben)
    while due := Snapshot.load(game.pk).due:
        if 0 in due:
            factories.make_move(game, ada)
        else:
            writer.move_for(game.pk, ben.pk)
    assert progress(game, ada).status == Status.DONE
    assert progress(game, ben).status == Status.STARTED


def test_only_chosen_students_are_listed(school_class, ada, ben):
    assignment = factories.make_assignment(school_class, whole_class=False)
    assignment.students.add(ben)
    assert [each.student for each in progress_of([assignment], [ada, ben])[assignment.pk]] == [ben]


MIDNIGHT_AFTER_FRIDAY = [
    ("Pacific/Auckland", datetime(2031, 3, 7, 11, tzinfo=UTC)),
    ("Europe/London", datetime(2031, 3, 8, 0, tzinfo=UTC)),
    ("America/Los_Angeles", datetime(2031, 3, 8, 8, tzinfo=UTC)),
]


@pytest.mark.parametrize(("zone", "midnight"), MIDNIGHT_AFTER_FRIDAY)
@pytest.mark.parametrize("is_late", [False, True])
def test_work_is_due_by_the_schools_own_midnight(
    game, ada, ben, time_machine, zone, midnight, is_late
):
    time_machine.move_to(midnight.timestamp() + (60 if is_late else -60), tick=False)
    factories.make_move(game, ada, RIGHT)
    with timezone.override(zone):
        assert progress(game, ada, goal=2, due_on=FRIDAY).done_late == is_late
        assert progress(game, ben).status == (Status.LATE if is_late else Status.STARTED)


@pytest.mark.parametrize(("zone", "midnight"), MIDNIGHT_AFTER_FRIDAY)
def test_pages_keep_the_day_that_was_typed(
    teacher, school_class, ada, time_machine, zone, midnight
):
    School.objects.create(pk=1, time_zone=zone)
    time_machine.move_to(midnight.timestamp() - 60, tick=False)
    url = reverse("games:new_assignment", args=[school_class.pk])
    fields = {"game": "factor_match", "who": "class", "focus": "none"}
    client, child = factories.client_for(teacher), factories.client_for(ada)
    assert "Due Fri 7 Mar" in client.post(url, fields | {"due_on": FRIDAY}, follow=True).text
    client.post(url, fields | {"title": "Weekend", "opens_on": "2031-03-08"})

    friday = child.get("/play").text
    time_machine.shift(120)
    saturday = child.get("/play").text
    assert ("Due today" in friday, "Weekend" in friday) == (True, False)
    assert ("Was due on Friday 7 March" in saturday, "Weekend" in saturday) == (True, True)


def test_any_amount_of_progress_takes_four_queries(school_class, django_assert_num_queries):
    children = [factories.make_student(school_class) for _ in range(6)]
    assignments = [factories.make_game(*children).assignment for _ in range(4)]
    with django_assert_num_queries(4):
        progress_of(assignments, children)


def test_statuses_need_no_claims_where_there_is_no_goal(game, ada, django_assert_num_queries):
    assignment = game.assignment
    with django_assert_num_queries(3):
        assert status_counts([assignment], [ada])[assignment][Status.STARTED] == 1
