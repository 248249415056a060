"""`/healthz`: whether this process can reach its database and Redis, and has room to write."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.log import log_response

PATIENCE_SECONDS = 2
POOL_CHECK_SECONDS = 0.5
# A lesson can use this much in a few minutes.
LEAST_FREE_BYTES = 20 * 2**20

Handler = Callable[[HttpRequest], HttpResponseBase]


def drop_dead_connections() -> None:
    """After PostgreSQL restarts, a page would find them one by one, and sleep after each."""
    if pool := getattr(connection, "pool", None):
        pool.open()
        pool.check()


async def keep_the_pool_alive() -> None:
    while settings.DATABASE_URL:
        await asyncio.sleep(POOL_CHECK_SECONDS)
        await asyncio.to_thread(drop_dead_connections)


def ask_database() -> None:
    drop_dead_connections()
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


def _trouble_with_the_disk() -> str:
    try:
        # A quota, or a disk that has become read-only, refuses this with room to spare.
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as file:
            file.write(b"ok")
        has_room = shutil.disk_usage(settings.DATA_DIR).free >= LEAST_FREE_BYTES
    except OSError:
        has_room = False
    return "" if has_room else "the disk is full, or cannot be written to\n"


def health_middleware(get_response: Handler) -> Handler:
    """Answers ahead of the middleware that needs the database, HTTPS or a known host name."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        trouble = "".join(map(_trouble_with, _QUESTIONS)) + _trouble_with_the_disk()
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
