"""Pages are made on a few lasting threads, apart from the thread that serves games.

Django's own handler starts a thread and a database connection for each request, and crosses to
the event loop and back for each middleware. That costs more than most pages do, and a class that
signs in at once would crowd the running games out of the interpreter.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

# Separate queues, so that a long report or a password hash never keeps a child waiting. SQLite
# answers without a wait, so there a second thread for children would only get in the first's way.
_for_play = ThreadPoolExecutor(4 if settings.DATABASE_URL else 1, "play")
_for_files = ThreadPoolExecutor(4, "files")
_for_the_rest = ThreadPoolExecutor(4, "pages")
# Signing in, the child's home page, and a game.
PLAY_PATHS = re.compile(r"/(|card|(join|play)(/.*)?|games/\d+(/(board|move|again|start|leave))?)")


def threads_for(path: str) -> ThreadPoolExecutor:
    if path.startswith((settings.STATIC_URL, "/healthz")):
        return _for_files
    return _for_play if PLAY_PATHS.fullmatch(path) else _for_the_rest


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)

    async def run_get_response(self, request: HttpRequest) -> HttpResponseBase:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(threads_for(request.path), self._respond, request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            close_old_connections()


def static_files(get_response: Handler) -> Handler:
    """ServeStatic's middleware is async, so other requests go round it."""

    # It lists every file as it is made, which a process that serves none need not pay for.
    @cache
    def files() -> Handler:
        return async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def handle(request: HttpRequest) -> HttpResponseBase:
        is_static = request.path.startswith(settings.STATIC_URL)
        return (files() if is_static else get_response)(request)

    return handle
