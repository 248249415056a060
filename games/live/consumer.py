"""A child's socket. It passes their messages to the writer, and the writer's boards to them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, ClassVar, cast

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import Error
from django.http import QueryDict
from django.utils.html import format_html
from redis import RedisError

from classroom.languages import in_language
from classroom.signing_in import sessions
from games.engine import boards, messages, writer
from games.engine.messages import WaitingMessage
from games.engine.refusals import MoveRefused
from games.live import presence
from games.live.commits import committed
from games.live.push import group_of
from games.live.second_core import SecondCore
from games.live.threads import on_games_thread
from games.live.visitors import Visitor, identify, renew_session
from games.models import Game
from games.waiting import exchange

logger = logging.getLogger(__name__)

MESSAGES_A_SECOND = 10
BUSY_SOCKETS = 400
DONE = 1000
SIGNED_OUT = 4401
TRY_AGAIN = 1013

second_core = SecondCore()


def current_board(visitor: Visitor) -> str:
    return boards.render(*presence.arrive(visitor.game_id, visitor.student_id))


def waiting_reply(visitor: Visitor, message: WaitingMessage) -> str:
    with in_language(visitor.language):
        return exchange.respond(visitor.game_id, visitor.student_id, message).as_html()


async def play(scope: Any, receive: Any, send: Any) -> None:
    """Plain ASGI. Channels' consumers start a task and cross to a thread for every message."""
    await receive()
    session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
    game_id = scope["url_route"]["kwargs"]["game_id"]
    query = QueryDict(scope["query_string"])
    consumer = PlayConsumer(send)
    # A page's first question may go by POST, while its socket is still opening.
    consumer.shows_the_picture = "picture" in query
    try:
        if visitor := await committed(identify, session_key, game_id, query.get("as", "")):
            await consumer.serve(visitor, receive)
        else:
            await consumer.close()
    except (Error, RedisError) as error:
        await consumer.close_for_now(error)
    except (MoveRefused, Game.DoesNotExist):
        await consumer.close()


class PlayConsumer:
    # This process's open sockets, for the heartbeat.
    connected: ClassVar[set["PlayConsumer"]] = set()
    visitor: Visitor
    # A page that never asks for a waiting question, as in version 1, hears nothing of them.
    shows_the_picture = False
    _exchanging: asyncio.Task[None] | None = None

    def __init__(self, send: Any) -> None:
        self._send, self._closed = send, False
        self._allowance = float(MESSAGES_A_SECOND)
        self._counted_at = self._renewed_at = time.monotonic()

    async def serve(self, visitor: Visitor, receive: Any) -> None:
        self.visitor = visitor
        layer, group = get_channel_layer(), group_of(visitor.student_id)
        assert layer
        channel = await layer.new_channel()
        # Redis's layer forgets a channel only when a wait for it is cancelled, so one begins now.
        listening = asyncio.create_task(self._listen(layer, channel))
        try:
            await self._send({"type": "websocket.accept"})
            # Join before reading the board, so that no move falls between the two.
            await layer.group_add(group, channel)
            self.connected.add(self)
            await self._write(await committed(current_board, visitor))
            while (frame := await receive())["type"] == "websocket.receive" and not self._closed:
                await self._take(frame.get("text") or frame.get("bytes") or "")
            await self._end_the_exchange()
        finally:
            self.connected.discard(self)
            try:
                with suppress(RedisError, OSError):
                    await layer.group_discard(group, channel)
            finally:
                listening.cancel()

    async def beat(self, sequence: int | None) -> None:
        """Repeat the game's sequence number, or close if the child no longer belongs here."""
        idle = time.monotonic() - self._renewed_at > sessions.IDLE_SECONDS
        if sequence is None or idle:
            await self.close(SIGNED_OUT)
        else:
            await self._write(f'<i id="heartbeat" data-sequence="{sequence}"></i>')

    async def close(self, code: int = DONE) -> None:
        self._closed = True
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code})

    async def close_for_now(self, error: Exception) -> None:
        logger.warning("A socket was closed to reconnect later: %r", error)
        await self.close(TRY_AGAIN)

    async def _take(self, data: str | bytes) -> None:
        visitor = self.visitor
        async with self._telling_of_refusals():
            self._count_message()
            message = messages.read(data)
            if not await self._still_signed_in():
                await self.close(SIGNED_OUT)
            elif isinstance(message, WaitingMessage):
                # One at a time, and apart, so that the child's next card is read meanwhile.
                await self._end_the_exchange()
                self._exchanging = asyncio.create_task(self._exchange(message))
            else:
                # The new board comes back as every seat's does, through `_listen`.
                await committed(writer.submit, visitor.game_id, visitor.student_id, message)

    async def _exchange(self, message: WaitingMessage) -> None:
        self.shows_the_picture = True
        reply = partial(waiting_reply, self.visitor, message)
        # With PostgreSQL, more cores are used by running more servers.
        is_busy = len(self.connected) >= BUSY_SOCKETS and not settings.DATABASE_URL
        async with self._telling_of_refusals():
            offer = await second_core.run(reply) if is_busy and message.ticket is None else None
            await self._write(offer or await committed(reply, urgent=False))

    async def _end_the_exchange(self) -> None:
        if self._exchanging:
            await self._exchanging

    @asynccontextmanager
    async def _telling_of_refusals(self) -> AsyncIterator[None]:
        try:
            yield
        except MoveRefused as refusal:
            await self._refuse(refusal)
        except Error as error:
            logger.error("A move could not be saved: %r", error)
            await self._refuse(MoveRefused("not_saved"))

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            event = await layer.receive(channel)
            try:
                await self._pass_on(event)
            except asyncio.CancelledError:
                # Put off until the next wait, so that the layer forgets the channel.
                cast(asyncio.Task[None], asyncio.current_task()).cancel()
            except (Error, RedisError) as error:
                await self.close_for_now(error)
            except Exception:
                logger.exception("An event could not be passed on to a socket")
                await self.close(TRY_AGAIN)

    async def _pass_on(self, event: dict[str, Any]) -> None:
        """The events are those of `games.live.push`."""
        visitor = self.visitor
        is_here = event.get("game") == visitor.game_id
        match event["type"]:
            case "show.board" if is_here:
                await self._write(event["html"])
            case "show.picture" if is_here and self.shows_the_picture:
                await self._write(event["html"])
            case "go.to" if not is_here:
                await self._write(format_html('<a id="go" href="{}"></a>', event["url"]))
            case "check.session":
                asking = visitor.session_key, visitor.game_id, str(visitor.student_id)
                if await on_games_thread(identify, *asking) != visitor:
                    await self.close(SIGNED_OUT)

    async def _write(self, text: str) -> None:
        # The browser may have gone while its move was being written.
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.send", "text": text})

    async def _refuse(self, refusal: MoveRefused) -> None:
        with in_language(self.visitor.language):
            html = refusal.as_html()
        await self._write(html)

    async def _still_signed_in(self) -> bool:
        """Playing keeps a session alive, as loading pages does."""
        if time.monotonic() - self._renewed_at < sessions.ACTIVITY_STEP_SECONDS:
            return True
        self._renewed_at = time.monotonic()
        return await committed(renew_session, self.visitor.session_key)

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, MESSAGES_A_SECOND), now
        if self._allowance < 1:
            raise MoveRefused("too_fast")
        self._allowance -= 1
