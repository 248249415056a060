from celery import shared_task

from cardinal.backups import safety_copies


@shared_task
def tidy_up() -> None:
    safety_copies.remove_old()
