"""`/healthz`: whether this process can reach its database and Redis."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.log import log_response

PATIENCE_SECONDS = 2

Handler = Callable[[HttpRequest], HttpResponseBase]


def ask_database() -> None:
    # After a restart the pool is full of dead connections, which it would find only slowly.
    if pool := getattr(connection, "pool", None):
        pool.open()
        pool.check()
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    finally:
        connection.close()


def ask_redis() -> None:
    if settings.REDIS_URL:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=PATIENCE_SECONDS,
            socket_connect_timeout=PATIENCE_SECONDS,
        ) as client:
            client.ping()


# A thread each, so that a service that hangs holds up neither the other nor any page.
_QUESTIONS = {
    "database": (ThreadPoolExecutor(1), ask_database),
    "Redis": (ThreadPoolExecutor(1), ask_redis),
}


def _trouble_with(service: str) -> str:
    thread, question = _QUESTIONS[service]
    answer = thread.submit(question)
    try:
        answer.result(PATIENCE_SECONDS)
    except (TimeoutError, DatabaseError, redis.RedisError):
        answer.cancel()
        return f"{service} is not answering\n"
    return ""


def health_middleware(get_response: Handler) -> Handler:
    """Answers ahead of the middleware that needs the database, HTTPS or a known host name."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        trouble = "".join(map(_trouble_with, _QUESTIONS))
        response = HttpResponse(
            trouble or "ok\n",
            status=503 if trouble else 200,
            content_type="text/plain",
            headers={"Cache-Control": "no-store"},
        )
        if trouble:
            log_response("/healthz: %s", "; ".join(trouble.splitlines()), response=response)
        return response

    return handle
