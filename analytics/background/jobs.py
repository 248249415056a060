"""Working through pending jobs, one at a time across all the school's processes.

A file lock says who is working. It ends with its process, even a killed one, and whoever takes
it next begins the unfinished job again.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.conf import settings
from django.db.models import F, QuerySet
from filelock import FileLock, Timeout

from analytics.background import schedule
from analytics.models.jobs import Job

logger = logging.getLogger(__name__)

SomeJob = TypeVar("SomeJob", bound=Job)
# Hears how much is done, out of how much.
OnProgress = Callable[[int, int], None]

MOST_TRIES = 5
# Each note of progress takes SQLite's write lock, which the games also need.
PERCENT_A_NOTE = 5


class Withdrawn(Exception):
    """The job's row has gone, as when a child in it is erased."""


def unwatched(done: int, total: int) -> None:
    """Progress that nobody is waiting to hear of."""


def lock(name: str, *, wait: bool = True) -> FileLock:
    """Entering it without `wait` raises `Timeout` if another thread or process is inside."""
    return FileLock(settings.DATA_DIR / f"{name}.lock", timeout=-1 if wait else 0)


def work_through(jobs: QuerySet[SomeJob], work: Callable[[SomeJob, OnProgress], None]) -> None:
    pending = jobs.filter(status=Job.Status.PENDING).order_by("pk")
    if not pending.exists() or schedule.done_in_a_child_process():
        return
    with suppress(Timeout), lock(jobs.model.__name__.lower(), wait=False):
        while job := pending.first():
            row = jobs.filter(pk=job.pk)
            if job.tries < MOST_TRIES and _succeeds(job, row, work):
                row.update(status=Job.Status.READY, percent=100)
            else:
                row.update(status=Job.Status.FAILED)


def _succeeds(
    job: SomeJob, row: QuerySet[SomeJob], work: Callable[[SomeJob, OnProgress], None]
) -> bool:
    noted = -1

    def progress(done: int, total: int) -> None:
        nonlocal noted
        percent = min(100 * done // max(total, 1), 99) // PERCENT_A_NOTE * PERCENT_A_NOTE
        if percent != noted:
            noted = percent
            if not row.update(percent=percent):
                raise Withdrawn

    row.update(tries=F("tries") + 1)
    try:
        work(job, progress)
    except schedule.DATABASE_AWAY:
        raise
    except Exception:
        if row.exists():
            logger.exception("%s failed", job)
        return False
    return True
