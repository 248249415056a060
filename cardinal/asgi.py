"""The ASGI app: pages, sockets, and the work that runs for as long as the server does."""

import os
from asyncio import CancelledError, create_task
from contextlib import suppress
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

from cardinal.server.body_limit import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardinal.settings")
django.setup()

# These import models, so they follow Django's set-up.
import cardinal.celery  # noqa: E402, F401
from analytics.background import schedule  # noqa: E402
from cardinal.server import health  # noqa: E402
from cardinal.server.pages import pages  # noqa: E402
from games.live import routing, ticker  # noqa: E402


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    checking = create_task(health.keep_the_pool_alive())
    async with ticker.running(), schedule.running():
        await send({"type": "lifespan.startup.complete"})
        # A second Ctrl+C cancels this, and deserves no traceback.
        with suppress(CancelledError):
            await receive()
    checking.cancel()
    await send({"type": "lifespan.shutdown.complete"})


application = ProtocolTypeRouter(
    {"http": limit_bodies(pages), "websocket": routing.sockets, "lifespan": lifespan}
)
