"""A clock that leaps ahead destroys nothing before somebody has had the chance to notice."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from cardinal import tasks
from cardinal.backups import safety_copies
from classroom.accounts import teachers
from classroom.models import Invitation, School
from games.history import retention
from games.models import Game
from tests import factories
from tests.classroom.pages import words

SETTINGS = {"time_zone": "UTC", "retention_months": 12}


@pytest.fixture
def as_admin(db):
    """Signs in afresh, since a session does not outlast a leap."""
    admin, url = factories.make_teacher(is_admin=True), reverse("classroom:school")

    def school_page(**form):
        client = factories.client_for(admin)
        return words(client.post(url, form, follow=True) if form else client.get(url))

    return school_page


@pytest.fixture
def a_year_is_kept(game):
    School.objects.create(pk=1, **SETTINGS)


@pytest.mark.parametrize("has_run_before", [True, False])
def test_a_clock_400_days_ahead_deletes_nothing_and_the_admin_is_told(
    a_year_is_kept, as_admin, time_machine, has_run_before
):
    today = timezone.now()
    if has_run_before:
        retention.apply_retention()
    time_machine.move_to(today + timedelta(days=400))
    assert [retention.apply_retention() for _hour in range(2)] == [0, 0]
    assert "1 old game is waiting for your word" in as_admin()
    assert f"{timezone.now():%B %Y} . If that is wrong" in as_admin()

    time_machine.move_to(today)
    assert "waiting for your word" not in as_admin()
    assert (retention.apply_retention(), Game.objects.count()) == (0, 1)


def test_they_go_once_an_admin_has_said_so_twice(a_year_is_kept, as_admin, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=400))
    retention.apply_retention()
    as_admin(**SETTINGS)
    assert "Delete games older than 12 months?" in as_admin(held_back="", **SETTINGS)
    assert retention.apply_retention() == 0

    assert "waiting for your word" not in as_admin(sure="True", **SETTINGS)
    assert retention.apply_retention() == 1


def test_an_admin_who_sets_a_period_is_not_asked_again(game, as_admin, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=400))
    as_admin(sure="True", **SETTINGS)
    assert retention.apply_retention() == 1


def test_homework_invitations_and_safety_copies_get_a_weeks_grace(game, time_machine):
    School.objects.create(pk=1)
    teachers.invite("Mr Okafor")
    copy = safety_copies.folder() / "before-upgrade-test.zip"
    copy.touch()

    def still_there():
        retention.close_abandoned()
        tasks.tidy_up()
        in_play = Game.objects.filter(ended_at=None)
        return [in_play.exists(), Invitation.objects.exists(), copy.exists()]

    assert all(still_there())
    time_machine.move_to(timezone.now() + timedelta(days=400))
    assert all(still_there())
    time_machine.shift(timedelta(days=6))
    assert all(still_there())
    time_machine.shift(timedelta(days=2))
    assert not any(still_there())
