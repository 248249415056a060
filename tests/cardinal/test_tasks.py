from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils.module_loading import import_string

from cardinal import tasks
from tests import factories


def test_everything_in_the_schedule_is_a_task():
    names = [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]
    assert [import_string(name).name for name in names] == names


def test_tidying_up_forgets_old_sign_ins(teacher, time_machine):
    factories.client_for(teacher)
    tasks.tidy_up()
    assert Session.objects.exists()
    time_machine.move_to(timedelta(days=1))
    tasks.tidy_up()
    assert not Session.objects.exists()
