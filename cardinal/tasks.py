import threading
from contextlib import suppress

from celery import shared_task
from django.utils import timezone
from filelock import Timeout

from analytics.background import jobs, schedule
from analytics.background.schedule import outlasting_outages
from cardinal.backups import safety_copies
from cardinal.upkeep import nightly, notes
from classroom import batches, clock, housekeeping
from classroom.models import School
from games.history import deleting

# Short enough that the server can stop between two turns.
SECONDS_A_TURN = 4

# Clear at the start, since the last process may have stopped with deleted rows still in the log.
_log_emptied = threading.Event()


@shared_task
def tidy_up() -> None:
    if clock.is_trusted():
        housekeeping.forget_expired()
        safety_copies.remove_old()


@shared_task
def note_that_it_runs() -> None:
    # A full disk is reported in its own right.
    with suppress(OSError):
        notes.write(notes.Background(timezone.now()))


@shared_task
def back_up() -> None:
    with outlasting_outages("back up"):
        if nightly.is_due(School.load()) and not schedule.done_in_a_child_process():
            with suppress(Timeout), jobs.lock("back-up", wait=False):
                nightly.back_up(School.load())


@shared_task
def clear_away() -> None:
    """Take what has been deleted off the disk."""
    with outlasting_outages("clear away"), suppress(Timeout), jobs.lock("clear-away", wait=False):
        batches.take(_steps_unless_the_log_grows(), SECONDS_A_TURN)
        if not _log_emptied.is_set() and housekeeping.empty_write_ahead_log():
            _log_emptied.set()


def _steps_unless_the_log_grows() -> batches.Steps:
    if not _log_emptied.is_set() and housekeeping.log_is_growing():
        return
    for step in deleting.clear_away():
        _log_emptied.clear()
        yield step
        if housekeeping.log_is_growing():
            return
