"""As much of a browser as a benchmark needs, kept light so that the server is what is measured."""

import asyncio
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import cast
from urllib.parse import urlencode

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.typing import Origin
from websockets.uri import parse_uri

PATIENCE_SECONDS = 30


class Failed(OSError):
    """The server refused, or hung up."""


class Browser:
    """One person's cookies, and their requests to one server."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}

    async def get(self, path: str) -> bytes:
        return await asyncio.to_thread(self._request, "GET", path, None)

    async def post(self, path: str, **form: str) -> bytes:
        return await asyncio.to_thread(self._request, "POST", path, urlencode(form))

    async def open_socket(self, path: str, on_frame: Callable[[bytes | None], None]) -> "Socket":
        """`on_frame` is given each message, and None when the socket is lost."""
        host = f"127.0.0.1:{self.port}"
        protocol = ClientProtocol(parse_uri(f"ws://{host}{path}"), origin=Origin(f"http://{host}"))
        request = protocol.connect()
        request.headers["Cookie"] = self._cookie_header()
        protocol.send_request(request)
        _, socket = await asyncio.get_running_loop().create_connection(
            lambda: Socket(protocol, on_frame), "127.0.0.1", self.port
        )
        if not await asyncio.wait_for(socket.opened, PATIENCE_SECONDS):
            raise Failed(f"No socket at {path}")
        return socket

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def _request(self, method: str, path: str, form: str | None) -> bytes:
        headers = {
            "Cookie": self._cookie_header(),
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
        }
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, form, headers)
            response = connection.getresponse()
            body = response.read()
        except HTTPException as error:
            raise Failed(f"{method} {path}: {error!r}") from None
        finally:
            connection.close()
        if response.status >= 400:
            raise Failed(f"{method} {path} gave {response.status}")
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return body


class Socket(asyncio.Protocol):
    """Callbacks on the library's bare protocol: its own client costs a task for each message."""

    def __init__(self, protocol: ClientProtocol, on_frame: Callable[[bytes | None], None]) -> None:
        self.opened: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._protocol = protocol
        self._on_frame = on_frame

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._settle(self._protocol.handshake_exc is None)
            elif event.opcode is Opcode.TEXT:
                self._on_frame(bytes(event.data))
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._settle(False)
        self._on_frame(None)

    def send(self, message: bytes) -> None:
        if self._protocol.state is not State.OPEN or self._transport.is_closing():
            raise Failed("The socket has closed")
        self._protocol.send_text(message)
        self._flush()

    def close(self) -> None:
        self._on_frame = lambda frame: None
        self._transport.close()

    def _settle(self, opened: bool) -> None:
        if not self.opened.done():
            self.opened.set_result(opened)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if not self._transport.is_closing():
                self._transport.write(data)
