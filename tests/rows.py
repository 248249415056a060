"""A school with something in it, and every row of it, for comparing one database with another."""

from django.apps import apps
from django.contrib.sessions.models import Session

from analytics.totals.catch_up import catch_up
from games.history import deleting
from tests import factories
from tests.analytics.answers import ago


def make_school():
    """With a week of reports behind it. Returns a game that is under way."""
    school_class = factories.make_class()
    students = [factories.make_student(school_class, name) for name in ("Zoë", '李 "明"\n\\')]
    with ago(weeks=1):
        finished = factories.make_game(*students)
        factories.play_out(finished)
    game = factories.make_game(*students)
    factories.make_move(game, students[0], find=1234, answer=567)
    finished.next_game = game
    finished.save(update_fields=["next_game"])
    catch_up()
    return game


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model is not Session
    }


def clear_away():
    """What the background does within moments of a deletion."""
    for _step in deleting.clear_away():
        pass
