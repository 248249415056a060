"""A child's socket. It only checks who is asking, and passes messages to the writer."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import QueryDict
from django.utils.html import format_html
from redis import RedisError

from classroom.languages import in_language
from classroom.signing_in import sessions, sharing
from games.engine import boards, messages, writer
from games.engine.messages import WaitingMessage
from games.engine.refusals import MoveRefused
from games.live import presence
from games.live.commits import committed
from games.live.push import group_of
from games.live.threads import on_games_thread
from games.models import Game
from games.waiting import exchange

logger = logging.getLogger(__name__)

MESSAGES_A_SECOND = 10
SIGNED_OUT = 4401
TRY_AGAIN = 1013


@dataclass(frozen=True, slots=True)
class Visitor:
    session_key: str
    student_id: int
    sign_in_number: int
    game_id: int
    seat_id: int
    shared_device: str = ""
    # A change of language reaches a game when its page is next loaded.
    language: str = field(default="", compare=False)


def identify(session_key: str, game_id: int, named: str = "") -> Visitor | None:
    """A shared device has `named` the one of its children whose board it shows."""
    session = SessionStore(session_key)
    student = sessions.signed_in_student(session) or next(
        (each for each in sharing.students(session) if str(each.pk) == named), None
    )
    seat = student and student.seats.filter(game=game_id, left=False).first()
    if not (student and seat) or (student.shared_device and seat.game.entry.played_alone):
        return None
    number, shared = student.sign_in_number, student.shared_device
    return Visitor(session_key, student.pk, number, game_id, seat.pk, shared, student.language)


def renew_session(session_key: str) -> bool:
    session = SessionStore(session_key)
    if not (sessions.signed_in_student(session) or sharing.device(session)):
        return False
    sessions.keep_alive(session)
    return True


def current_board(visitor: Visitor) -> str:
    return boards.render(*presence.arrive(visitor.game_id, visitor.student_id))


def waiting_reply(visitor: Visitor, message: WaitingMessage) -> str:
    with in_language(visitor.language):
        return exchange.respond(visitor.game_id, visitor.student_id, message).as_html()


class PlayConsumer(AsyncWebsocketConsumer):
    # This process's open sockets, for the heartbeat.
    connected: ClassVar[set["PlayConsumer"]] = set()
    visitor: Visitor
    # A page that never asks for a waiting question, as in version 1, hears nothing of them.
    shows_the_picture = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Here and not in `disconnect`, which an error would skip.
            if self in self.connected:
                self.connected.remove(self)
                group = group_of(self.visitor.student_id)
                with suppress(RedisError, OSError):
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch visits its shared thread first, for every message.
        try:
            await getattr(self, get_handler_name(message))(message)
        except (Error, RedisError) as error:
            logger.warning("A socket was closed to reconnect later: %r", error)
            await self.close(TRY_AGAIN)
        except (MoveRefused, Game.DoesNotExist):
            await self.close()

    async def connect(self) -> None:
        session_key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        named = QueryDict(self.scope["query_string"]).get("as", "")
        visitor = await on_games_thread(identify, session_key, game_id, named)
        if visitor is None:
            await self.close()
            return
        self.visitor = visitor
        self.allowance, self.counted_at = float(MESSAGES_A_SECOND), time.monotonic()
        self.renewed_at = time.monotonic()
        self.connected.add(self)
        # Listen before reading the board, so that no move falls between the two.
        await self.channel_layer.group_add(group_of(visitor.student_id), self.channel_name)
        await self.accept()
        await self.send(await committed(current_board, visitor))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        visitor = self.visitor
        try:
            self._count_message()
            message = messages.read(text_data or bytes_data or "")
            if not await self._still_signed_in():
                await self.close(SIGNED_OUT)
                return
            if isinstance(message, WaitingMessage):
                self.shows_the_picture = True
                run = committed if message.ticket else on_games_thread
                await self.send(await run(waiting_reply, visitor, message))
            else:
                await committed(writer.submit, visitor.game_id, visitor.student_id, message)
        except MoveRefused as refusal:
            await self._refuse(refusal)
        except Error as error:
            logger.error("A move could not be saved: %r", error)
            await self._refuse(MoveRefused("not_saved"))

    async def show_board(self, event: dict[str, Any]) -> None:
        if event["game"] == self.visitor.game_id:
            await self.send(event["html"])

    async def show_picture(self, event: dict[str, Any]) -> None:
        if self.shows_the_picture and event["game"] == self.visitor.game_id:
            await self.send(event["html"])

    async def go_to(self, event: dict[str, Any]) -> None:
        if event["game"] != self.visitor.game_id:
            await self.send(format_html('<a id="go" href="{}"></a>', event["url"]))

    async def check_session(self, event: dict[str, Any]) -> None:
        visitor = self.visitor
        asking = visitor.session_key, visitor.game_id, str(visitor.student_id)
        if await on_games_thread(identify, *asking) != visitor:
            await self.close(SIGNED_OUT)

    async def beat(self, sequence: int | None) -> None:
        """Repeat the game's sequence number, or close if the child no longer belongs here."""
        idle = time.monotonic() - self.renewed_at > sessions.IDLE_SECONDS
        if sequence is None or idle:
            await self.close(SIGNED_OUT)
        else:
            await self.send(f'<i id="heartbeat" data-sequence="{sequence}"></i>')

    async def send(self, *arguments: Any, **options: Any) -> None:
        # The browser may have gone while its move was being written.
        with suppress(OSError, RuntimeError):
            await super().send(*arguments, **options)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        with suppress(OSError, RuntimeError):
            await super().close(code, reason)

    async def _refuse(self, refusal: MoveRefused) -> None:
        with in_language(self.visitor.language):
            html = refusal.as_html()
        await self.send(html)

    async def _still_signed_in(self) -> bool:
        """Playing keeps a session alive, as loading pages does."""
        if time.monotonic() - self.renewed_at < sessions.ACTIVITY_STEP_SECONDS:
            return True
        self.renewed_at = time.monotonic()
        return await on_games_thread(renew_session, self.visitor.session_key)

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self.counted_at) * MESSAGES_A_SECOND
        self.allowance, self.counted_at = min(self.allowance + earned, MESSAGES_A_SECOND), now
        if self.allowance < 1:
            raise MoveRefused("too_fast")
        self.allowance -= 1
