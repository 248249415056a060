"""The Celery tasks. Each looks in the database for its work, so running one twice does no harm.

Two of them import their code late, so that the process which writes an export stays small.
"""

from contextlib import suppress

from celery import shared_task
from filelock import Timeout

from analytics.background import jobs
from analytics.background.schedule import done_in_a_child_process, outlasting_outages
from analytics.exports import files
from analytics.models import Export, SampleBuild
from analytics.totals import catch_up as running_totals
from analytics.totals import todays_levels

# Counting leaves the server's process when this many moves wait, and returns when this few do.
BUSY_MOVES, QUIET_MOVES = 100, 10


@shared_task
def catch_up() -> bool:
    """True while the school is at play."""
    with outlasting_outages("catch up"), suppress(Timeout):
        behind = running_totals.moves_behind(most=BUSY_MOVES)
        if behind >= BUSY_MOVES and done_in_a_child_process():
            return False
        # Two at once would be safe, but one of them would work for nothing.
        with jobs.lock("catch-up", wait=False):
            running_totals.catch_up()
        return behind >= QUIET_MOVES
    return False


@shared_task
def keep_todays_levels() -> None:
    with outlasting_outages("today's levels"):
        todays_levels.keep_todays_levels()


@shared_task
def apply_retention() -> None:
    """Delete what is older than the school keeps."""
    from games.history import retention

    with outlasting_outages("retention"):
        files.delete_expired()
        retention.apply_retention()


@shared_task
def make_exports() -> None:
    with outlasting_outages("exports"):
        jobs.work_through(Export.objects.all(), files.make)


@shared_task
def make_sample_classes() -> None:
    from analytics import sample

    with outlasting_outages("sample classes"):
        jobs.work_through(
            SampleBuild.objects.all(),
            lambda build, progress: sample.play_term(build.school_class, progress),
        )
