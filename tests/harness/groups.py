"""Four browsers taking turns: at real games, or at the bare relay."""

import asyncio
import json
import random
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from tests.harness import choosing
from tests.harness.browser import PATIENCE_SECONDS, Browser, Failed, Socket

# The start of a board, however its template is laid out.
BOARD = re.compile(rb'\s*<div\s+id="board"\s+data-sequence="(\d+)"')
# Flat out, a child who draws many cards in a row would pass a socket's limit of ten a second.
SECONDS_BETWEEN_OWN_MOVES = 0.11
# How long after a move a waiting child asks for a question, and then thinks about it.
SECONDS_TO_ASK, SECONDS_TO_THINK = (2.1, 3.5), (1.5, 3.0)


@dataclass
class Results:
    # For each move: when it was sent, and the seconds until the last seat had its update.
    latencies: list[tuple[float, float]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # (game id, seat, prompt) of each move that its sender was shown as done.
    acknowledged: list[tuple[int, int, int]] = field(default_factory=list)
    # The same for waiting answers, and the seconds that each reply about a question took.
    answered: list[tuple[int, int, int]] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)


@dataclass
class Seat:
    browser: Browser
    socket: Socket | None = None
    board: bytes = b""
    sequence: int = -1
    heard_at: float = 0.0
    moved_at: float = 0.0
    called_to: int | None = None
    reply: asyncio.Future[bytes] | None = None


class Group:
    """The client that both runs share. On its own it plays at the relay."""

    def __init__(self, game_id: int, browsers: Sequence[Browser], tally: Results) -> None:
        self.game_id = game_id
        self.seats = [Seat(browser) for browser in browsers]
        self.tally = tally
        self._problem: str | None = None
        self._waiting: tuple[Callable[[], bool], asyncio.Future[None]] | None = None

    async def connect(self) -> None:
        self.close()
        self._problem = None
        await asyncio.gather(*map(self._open, self.seats))

    def close(self) -> None:
        for seat in self.seats:
            if seat.socket:
                seat.socket.close()

    async def play(self, seconds: float, pace: float = 0) -> None:
        """Move every `pace` seconds. After any error, reconnect and carry on, as a page does."""
        due = time.perf_counter()
        end = due + seconds
        due += random.Random(self.game_id).uniform(0, pace)
        connected = True
        while (now := time.perf_counter()) < end and due < end:
            if due > now:
                await asyncio.sleep(due - now)
            try:
                if not connected:
                    await self.connect()
                    connected = True
                await self.take_turn()
                due += pace
            except OSError as error:
                self.tally.errors.append(repr(error))
                connected = False
                await asyncio.sleep(0.2)

    async def take_turn(self) -> None:
        sequence = self.seats[0].sequence + 1
        board = b'<div id="board" data-sequence="%d">' % sequence
        await self._move(self.seats[sequence % len(self.seats)], board)

    async def _move(self, mover: Seat, message: bytes) -> None:
        assert mover.socket
        before = mover.sequence
        mover.moved_at = time.perf_counter()
        mover.socket.send(message)
        await self._until(lambda: all(seat.sequence > before for seat in self.seats))
        last = max(seat.heard_at for seat in self.seats)
        self.tally.latencies.append((mover.moved_at, last - mover.moved_at))

    async def _open(self, seat: Seat) -> None:
        seat.sequence, seat.called_to = -1, None
        path = f"/games/{self.game_id}/socket"
        seat.socket = await seat.browser.open_socket(path, partial(self._hear, seat))

    def _hear(self, seat: Seat, frame: bytes | None) -> None:
        if frame is None:
            self._problem = "A socket was lost"
        elif board := BOARD.match(frame):
            sequence = int(board[1])
            if sequence > seat.sequence:
                seat.board, seat.sequence, seat.heard_at = frame, sequence, time.perf_counter()
        elif frame.startswith(b'<a id="go"'):
            seat.called_to = int(re.findall(rb"\d+", frame)[0])
        elif frame.startswith(b'<p id="refusal"'):
            self._problem = frame.decode()
        elif seat.reply and not seat.reply.done() and b'id="waiting-reply"' in frame[:40]:
            seat.reply.set_result(frame)
        if self._waiting:
            condition, future = self._waiting
            if not future.done() and (self._problem or condition()):
                future.set_result(None)

    async def _until(self, condition: Callable[[], bool]) -> None:
        if not (self._problem or condition()):
            future = asyncio.get_running_loop().create_future()
            self._waiting = condition, future
            async with asyncio.timeout(PATIENCE_SECONDS):
                await future
        if self._problem:
            raise Failed(self._problem)


class LessonGroup(Group):
    """Plays from the HTML that it is sent, and presses "Play again" at the end of each game."""

    loads_pages = True
    answers_questions = False

    async def connect(self) -> None:
        await super().connect()
        await self._until(lambda: all(seat.sequence >= 0 for seat in self.seats))

    async def take_turn(self) -> None:
        await self._until(lambda: len({seat.sequence for seat in self.seats}) == 1)
        mover = next((seat for seat in self.seats if choosing.is_due(seat.board)), None)
        if mover is None:
            await self._play_again()
            await self.take_turn()
            return
        if (wait := mover.moved_at + SECONDS_BETWEEN_OWN_MOVES - time.perf_counter()) > 0:
            await asyncio.sleep(wait)

        prompt, before = choosing.number(mover.board, b"prompt"), mover.sequence
        assert prompt
        message = {"prompt": prompt, "move": choosing.move(mover.board), "times": {"find": 0}}
        try:
            await self._move(mover, json.dumps(message).encode())
        finally:
            if mover.sequence > before:
                self.tally.acknowledged.append((self.game_id, self.seats.index(mover), prompt))
        if self.answers_questions:
            waiting = [seat for seat in self.seats if not choosing.is_due(seat.board)]
            await asyncio.gather(*map(self._answer_a_question, waiting))

    async def _answer_a_question(self, seat: Seat) -> None:
        """There is none at the end of a game or of a round."""
        await asyncio.sleep(random.uniform(*SECONDS_TO_ASK))
        offer = await self._exchange(seat, {})
        if rest := choosing.number(offer, b"rest"):
            await asyncio.sleep(rest / 1000)
            offer = await self._exchange(seat, {})
        if choosing.text(offer, b"state") != "offered":
            return
        logged_as, answer = choosing.answer(offer)
        await asyncio.sleep(thought := random.uniform(*SECONDS_TO_THINK))
        reply = await self._exchange(seat, answer | {"time": int(1000 * thought) - 10})
        if choosing.text(reply, b"state") != "answered":
            raise Failed("A waiting answer was not taken")
        self.tally.answered.append((self.game_id, self.seats.index(seat), logged_as))

    async def _exchange(self, seat: Seat, waiting: dict[str, object]) -> bytes:
        assert seat.socket
        seat.reply, sent = asyncio.get_running_loop().create_future(), time.perf_counter()
        seat.socket.send(json.dumps({"waiting": waiting}).encode())
        async with asyncio.timeout(PATIENCE_SECONDS):
            reply = await seat.reply
        self.tally.replies.append(time.perf_counter() - sent)
        return reply

    async def _play_again(self) -> None:
        await self.seats[0].browser.post(f"/games/{self.game_id}/again")
        await self._until(lambda: all(seat.called_to for seat in self.seats))
        self.game_id = self.seats[0].called_to or self.game_id
        if self.loads_pages:
            page = f"/games/{self.game_id}"
            await asyncio.gather(*(seat.browser.get(page) for seat in self.seats))
        await self.connect()
