from celery import shared_task

from games.history import retention


@shared_task
def close_abandoned() -> None:
    retention.close_abandoned()
