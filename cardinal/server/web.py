"""The web server: uvicorn, on a socket of our own so that a busy port is found first."""

import contextlib
import errno
import gc
import os
import socket
import sys
from importlib import import_module
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connections

UVICORN_OPTIONS: dict[str, Any] = {
    # Paths hold sign-in links, so there is no access log.
    "access_log": False,
    "log_config": None,
    "log_level": "warning",
    "server_header": False,
    # Windows' usual loop closes the listening socket for good after one failed accept.
    "loop": "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
    # Longer than Caddy's two minutes, so that a proxy never reuses a connection that we closed.
    "timeout_keep_alive": 135,
    "timeout_graceful_shutdown": 10,
    # The leanest implementation in memory for each socket, and leaner without compression.
    "ws": "websockets-sansio",
    "ws_per_message_deflate": False,
    # Above the game's own limit, so that a message which is merely too long gets an answer.
    "ws_max_size": 64 * 1024,
    "ws_ping_interval": 10,
    "ws_ping_timeout": 10,
}
WANTED_OPEN_FILES = 10_240


def listen(host: str, port: int) -> socket.socket:
    """Takes the port, and tells the settings, which must not have been read yet."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another "
                "with --port."
            ) from None
        reason = os.strerror(number) if number > 0 else "no such address"
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    os.environ.update(CARDINAL_HOST=host, CARDINAL_PORT=str(listener.getsockname()[1]))
    return listener


def run(listener: socket.socket, greeting: list[str]) -> None:
    """Serve until told to stop, then let the requests in hand finish."""
    allow_many_sockets()
    config = uvicorn.Config(
        "cardinal.asgi:application",
        lifespan="on",
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ssl_certfile=settings.CERTIFICATE or None,
        ssl_keyfile=settings.KEY or None,
        **UVICORN_OPTIONS,
    )
    import_module("cardinal.asgi")
    # What is loaded by now stays for good, so the collector need not pause games to search it.
    gc.freeze()
    # Collect seldom, but reach old objects every few minutes: a closed socket is left in a cycle.
    gc.set_threshold(20_000, 3, 1)
    # After each query a move waits this long for a busy page or task; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    connections.close_all()
    # uvicorn passes the signal on once it has drained. For a server, that is a normal end.
    with contextlib.suppress(KeyboardInterrupt):
        print(*greeting, sep="\n", flush=True)
        uvicorn.Server(config).run([listener])


def allow_many_sockets() -> None:
    """The usual limit on open files, 256 or 1,024, is less than a school."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED_OPEN_FILES if hard < 0 else min(hard, WANTED_OPEN_FILES)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
