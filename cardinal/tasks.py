from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore


@shared_task
def tidy_up() -> None:
    """Forget sign-ins that have run out."""
    SessionStore.clear_expired()
