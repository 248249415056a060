"""Pages are made by Django's WSGI app on a few lasting threads, apart from the games' thread.

Django's ASGI app starts a thread and a database connection for each request. That costs more than
most pages do, and a class that signs in at once would crowd the running games out. A stock WSGI
adapter would let a slow upload or download keep one of the few threads, so here they wait on the
event loop.
"""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

# Separate queues, so that a long report or a password hash never keeps a child waiting. SQLite
# answers without a wait, so there a second thread for children would only get in the first's way.
_for_play = ThreadPoolExecutor(4 if settings.DATABASE_URL else 1, "play")
_for_files = ThreadPoolExecutor(4, "files")
_for_the_rest = ThreadPoolExecutor(4, "pages")
# Signing in, the child's home page, and a game.
PLAY_PATHS = re.compile(r"/(|card|(join|play)(/.*)?|games/\d+(/(board|move|again|start|leave))?)")
BYTES_AT_A_TIME = 256 * 1024

_django = get_wsgi_application()


def threads_for(path: str) -> ThreadPoolExecutor:
    if path.startswith((settings.STATIC_URL, "/healthz")):
        return _for_files
    return _for_play if PLAY_PATHS.fullmatch(path) else _for_the_rest


async def pages(scope: Any, receive: Any, send: Any) -> None:
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        more = message.get("more_body", False)

    loop, answer = asyncio.get_running_loop(), _Answer()
    # The only message that can follow the body says that the browser has gone.
    gone = asyncio.ensure_future(receive())

    def make() -> dict[str, Any] | None:
        return None if gone.done() else answer.make(scope, body)

    try:
        if first := await loop.run_in_executor(threads_for(scope["path"]), make):
            await send(answer.start)
            await send(first)
        while answer.has_more and not gone.done():
            await send(await loop.run_in_executor(_for_files, answer.read))
    finally:
        gone.cancel()
        if answer.has_more:
            _for_files.submit(answer.close)


class _Answer:
    """One response, as ASGI messages."""

    start: dict[str, Any]
    has_more = False

    def make(self, scope: Any, body: bytearray) -> dict[str, Any]:
        response = _django(_environ(scope, body), self._begin)  # type: ignore[arg-type]
        self._blocks, self.close = iter(response), response.close
        # A long download is closed on another thread, which cannot let go of this one's connection.
        close_old_connections()
        return self.read()

    def read(self) -> dict[str, Any]:
        data = bytearray()
        for block in self._blocks:
            data += block
            if len(data) >= BYTES_AT_A_TIME:
                self.has_more = True
                break
        else:
            self.has_more = False
            self.close()
        return {"type": "http.response.body", "body": bytes(data), "more_body": self.has_more}

    def _begin(self, status: str, headers: list[tuple[str, str]]) -> None:
        encoded = [(key.lower().encode(), text.strip().encode("latin-1")) for key, text in headers]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}


def _environ(scope: Any, body: bytearray) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        # With an underscore, a header could pass for one that a proxy has set.
        if "_" not in name:
            key = "HTTP_" + name.upper().replace("-", "_")
            between = "; " if name == "cookie" else ","
            environ[key] = environ[key] + between + value if key in environ else value
    host, port = scope.get("server") or ("localhost", 80)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
