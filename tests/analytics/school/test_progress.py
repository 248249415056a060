import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from analytics.learning import topics
from analytics.learning.levels import Level
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from tests import factories
from tests.analytics.answers import ago, facts, set_voided, take_check

SEVENS = topics.times_table(7)


def day(days_ago):
    return timezone.localdate() - timedelta(days=days_ago)


@pytest.fixture
def between(teacher, school_class):
    def opened(since, until):
        catch_up()
        address = reverse("analytics:class_progress", args=[school_class.pk])
        return factories.client_for(teacher).get(address, {"since": since, "until": until})

    return opened


@pytest.fixture
def learner(student):
    """Missed the 7s ten weeks ago, and has got them right in each of the last four."""
    with ago(weeks=10):
        take_check(student, facts(7, right=False))
    for weeks in (4, 3, 2, 1):
        with ago(weeks=weeks):
            take_check(student, facts(7, right=True))
    return student


def sevens(page):
    return page.context["comparison"].everyone[0].on(SEVENS)


def test_levels_are_as_they_stood_on_each_day(between, learner):
    page = between(day(60), day(0))
    change = sevens(page)
    assert (change.then.level, change.now.level, change.answers) == (
        Level.NEEDS_HELP,
        Level.SECURE,
        44,
    )
    assert [one.student for one in page.context["comparison"].movers] == [learner]
    assert "does not show what caused it" in page.text
    assert f'value="{day(60).isoformat()}"' in page.text

    before_the_practice = sevens(between(day(60), day(40)))
    assert (before_the_practice.now.level, before_the_practice.compared) == (
        Level.NEEDS_HELP,
        False,
    )


def test_a_first_level_is_not_a_rise(between, learner):
    change = sevens(between(day(400), day(0)))
    assert (change.then.level, change.rose) == (Level.NOT_ENOUGH_YET, False)


def test_dates_before_any_play_compare_nothing(between, learner):
    page = between(day(400), day(300))
    assert (page.status_code, page.context["comparison"].areas) == (200, [])


@pytest.mark.parametrize(
    ("since", "until", "problem"),
    [(0, 5, "Swap the two dates"), (-5, -9, "still to come")],
)
def test_dates_that_make_no_sense_are_named(between, student, since, until, problem):
    assert problem in between(day(since), day(until)).text


def test_voiding_a_game_corrects_the_past(between, learner):
    catch_up()
    set_voided(learner.seats.earliest("pk").game)
    assert sevens(between(day(60), day(0))).then.level == Level.NOT_ENOUGH_YET


def test_a_former_teacher_sees_no_change_after_the_child_left(between, student):
    with ago(weeks=10):
        take_check(student, facts(7, right=False))
    with ago(weeks=8):
        students.move_students([student], factories.make_class())
    take_check(student, facts(7, right=True))
    assert sevens(between(day(65), day(0))).answers == 0


def test_the_page_for_parents_shows_the_terms_change(teacher, learner):
    catch_up()
    page = factories.client_for(teacher).get(reverse("analytics:parents_page", args=[learner.pk]))
    assert re.search(r"7 times table: from “[^”]+” to <strong>", page.text)
