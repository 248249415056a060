from celery import shared_task

from cardinal.backups import safety_copies
from classroom import housekeeping


@shared_task
def tidy_up() -> None:
    housekeeping.forget_expired()
    safety_copies.remove_old()
