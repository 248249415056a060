"""Work that runs beside the games, with or without a Celery worker."""
