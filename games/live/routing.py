"""The socket routes, open only to Cardinal's own pages."""

from typing import Any

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path, re_path

from games.live.consumer import play

urlpatterns: list[Any] = [
    path("games/<id:game_id>/socket", play),  # type: ignore[arg-type]
]


async def _deny(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_others: Any = re_path("", _deny)  # type: ignore[arg-type]
_routes: Any = CookieMiddleware(URLRouter([*urlpatterns, _others]))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    # Channels' validator trusts ALLOWED_HOSTS, which is open on a school network.
    headers = dict(scope["headers"])
    origin = headers.get(b"origin", b"").decode("latin-1")
    host = headers.get(b"host", b"").decode("latin-1")
    trusted = origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
    await (_routes if trusted else _deny)(scope, receive, send)
