"""Refuses an oversized request. Django would store all of it before looking at its size."""

from collections.abc import Awaitable, Callable
from typing import Any

from csp.utils import build_policy
from django.conf import settings
from django.template.loader import render_to_string

App = Callable[[Any, Any, Any], Awaitable[None]]


def limit_bodies(app: App) -> App:
    async def limited(scope: Any, receive: Any, send: Any) -> None:
        allowance = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(dict(scope["headers"]).get(b"content-length", 0)) > allowance:
            return await _refuse(send)

        # A body sent in chunks states no length, so it is counted as it comes.
        async def receive_within_limit() -> Any:
            nonlocal allowance
            message = await receive()
            allowance -= len(message.get("body", b""))
            if allowance < 0:
                await _refuse(send)
                return {"type": "http.disconnect"}
            return message

        return await app(scope, receive_within_limit, send)

    return limited


async def _refuse(send: Any) -> None:
    page = render_to_string("413.html").encode()
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"content-length", b"%d" % len(page)),
        (b"content-security-policy", build_policy().encode()),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": page})
