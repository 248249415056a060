"""A lesson calls a child from their other pages, but only to a game dealt since they opened one."""

from datetime import timedelta

from django.utils import timezone

from games.lessons import controls
from games.live import presence
from tests import factories
from tests.games.lessons.screen import Screen


def test_a_game_dealt_a_moment_before_the_page_opened_does_not_call(ada, ben, time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=200_000), tick=False)
    presence.mark_seen([ada.pk, ben.pk])
    lesson = controls.start(factories.make_assignment(ada.school_class))
    time_machine.shift(timedelta(milliseconds=300))

    screen = Screen(ada, "/my-progress")
    assert screen.wait().address == "/my-progress"

    time_machine.shift(timedelta(milliseconds=300))
    controls.deal_again(lesson, lesson.groups.get(), after=lesson.games.get().pk)
    assert screen.wait().game == lesson.games.get(ended_at=None)
