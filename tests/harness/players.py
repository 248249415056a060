"""Children who play on whatever befalls the server, and a ledger of what they were told."""

import asyncio
import json
import random
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import TYPE_CHECKING

from tests.harness import choosing
from tests.harness.browser import PATIENCE_SECONDS, Browser, Failed, Socket
from tests.harness.groups import BOARD, SECONDS_BETWEEN_OWN_MOVES, Results
from tests.harness.school import start_lessons

if TYPE_CHECKING:
    from classroom.models import Student

RETRY_SECONDS = 0.2
LONGEST_STALL_SECONDS = 60
# Only a child who has waited a while is offered a question, so some turns must be slow.
SLOW_TURNS, SLOW_SECONDS = 0.5, 1.2
SECONDS_BETWEEN_ASKING = 0.4
# What a server may rightly say to a move that it has had before.
ALREADY_ANSWERED = (b"stale", b"over")

# A game's id, a student's id, and the prompt that the move answers.
Turn = tuple[int, int, int]


@dataclass
class Ledger:
    sent: dict[Turn, dict[str, object]] = field(default_factory=dict)
    acknowledged: set[Turn] = field(default_factory=set)
    # Shown as done, and later asked again. Answering again would hide the loss from the log.
    forgotten: set[Turn] = field(default_factory=set)
    # Sent, and still unanswered when the socket went.
    cut_off: set[Turn] = field(default_factory=set)
    # Waiting answers, which each seat numbers apart from its moves.
    answers_sent: set[Turn] = field(default_factory=set)
    answers_acknowledged: dict[Turn, object] = field(default_factory=dict)

    def audit(self) -> tuple[int, int]:
        """How many acknowledged moves were lost, and how many the log holds beyond those sent."""
        from games.models import Move

        moves = Move.objects.filter(actor="student", game__in={turn[0] for turn in self.sent})
        rows = moves.values_list("game", "student", "prompt", "data")
        log = [(row[:3], row[3]) for row in rows.filter(waiting=False)]
        answers = [(row[:3], row[3]["given"]) for row in rows.filter(waiting=True)]
        as_sent = {
            turn
            for turn, data in log
            if turn in self.sent and self.sent[turn].items() <= data.items()
        }
        lost = len(self.forgotten | (self.acknowledged - as_sent))
        lost += len(self.answers_acknowledged.items() - set(answers))
        extra = len(log) - len(as_sent) + len(answers) - len(self.answers_sent & {*dict(answers)})
        return lost, extra


class Player:
    """Like a page, it reconnects and catches up. Unlike one, it then repeats its last move."""

    def __init__(
        self, browser: Browser, game_id: int, student_id: int, ports: Sequence[int], ledger: Ledger
    ) -> None:
        self.browser, self.ledger = browser, ledger
        self.game_id, self.student_id = game_id, student_id
        self.answers_questions = False
        self.moves_made = 0
        self._asked_at = 0.0
        self._awaits_reply = False
        self._sequence = -1
        self.last_trouble = ""
        self._ports = cycle(ports)
        self._last: Turn | None = None
        self._last_answer: tuple[Turn, dict[str, object]] | None = None

    async def play(self) -> None:
        """Until cancelled."""
        while True:
            try:
                await self._play_on_one_socket()
            except OSError as error:
                self.last_trouble = repr(error)
                # As a proxy would, try the next server.
                self.browser.port = next(self._ports)
                await asyncio.sleep(RETRY_SECONDS)

    @property
    def _unanswered(self) -> Turn | None:
        return None if self._last in self.ledger.acknowledged else self._last

    async def _play_on_one_socket(self) -> None:
        page = await self.browser.get(f"/games/{self.game_id}/board")
        if called := re.match(rb'<a id="go" href="/games/(\d+)', page):
            self.game_id, self._last, self._last_answer = int(called[1]), None, None
        frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        socket = await self.browser.open_socket(f"/games/{self.game_id}/socket", frames.put_nowait)
        try:
            self._repeat_last_messages(socket)
            self._sequence = -1
            while frame := await asyncio.wait_for(frames.get(), PATIENCE_SECONDS):
                if self._tells_of_more(frame):
                    return
                if message := await self._respond(frame):
                    socket.send(message)
            if self._unanswered:
                self.ledger.cut_off.add(self._unanswered)
            raise Failed("The socket was lost")
        finally:
            socket.close()

    def _repeat_last_messages(self, socket: Socket) -> None:
        if self._last:
            socket.send(self._message(self._last))
        self._awaits_reply = bool(self._last_answer)
        if self._last_answer:
            socket.send(_waiting(self._last_answer[1]))

    def _tells_of_more(self, frame: bytes) -> bool:
        """Of another game, or of a push that never came."""
        if frame.startswith(b'<i id="heartbeat"'):
            return _number(frame, b"sequence") > self._sequence
        return frame.startswith(b'<a id="go"')

    async def _respond(self, frame: bytes) -> bytes | None:
        if frame.startswith(b'<p id="refusal"'):
            _check_refusal(frame)
        elif b'id="waiting-reply"' in frame:
            answer = self._hear_of_a_question(frame)
            self._awaits_reply = bool(answer)
            return _waiting(answer) if answer else None
        elif (board := BOARD.match(frame)) and int(board[1]) > self._sequence:
            self._sequence = int(board[1])
            if turn := await self._see(frame):
                return self._message(turn)
            return _waiting({}) if self._may_ask(frame) else None
        return None

    async def _see(self, board: bytes) -> Turn | None:
        """Note whether the last move is shown as done, and choose the next if one is due."""
        turn = self.game_id, self.student_id, _number(board, b"prompt")
        if turn in self.ledger.acknowledged:
            self.ledger.forgotten.add(turn)
        if self._unanswered and turn > self._unanswered:
            self.ledger.acknowledged.add(self._unanswered)
            self.moves_made += 1
        opening = board[: board.index(b">")]
        if b'data-status="finished"' in opening:
            await self.browser.post(f"/games/{self.game_id}/again")
            raise Failed("On to the next game")
        if not choosing.is_due(board) or turn == self._last:
            return None
        slowly = self.answers_questions and random.random() < SLOW_TURNS
        await asyncio.sleep(SLOW_SECONDS if slowly else SECONDS_BETWEEN_OWN_MOVES)
        self.ledger.sent[turn], self._last = choosing.move(board), turn
        return turn

    def _may_ask(self, board: bytes) -> bool:
        """One message at a time, as a page does, so that each reply is known to be its own."""
        if self._awaits_reply or not self.answers_questions or choosing.is_due(board):
            return False
        if may := time.monotonic() - self._asked_at > SECONDS_BETWEEN_ASKING:
            self._asked_at, self._awaits_reply = time.monotonic(), True
        return may

    def _hear_of_a_question(self, reply: bytes) -> dict[str, object] | None:
        """Note an answer that is shown as taken, or give one."""
        state = choosing.text(reply, b"state")
        if state == "answered" and self._last_answer:
            turn, answer = self._last_answer
            self.ledger.answers_acknowledged[turn] = answer["given"]
        if state != "offered":
            return None
        number, answer = choosing.answer(reply)
        turn = self.game_id, self.student_id, number
        if turn in self.ledger.answers_acknowledged:
            self.ledger.forgotten.add(turn)
        self.ledger.answers_sent.add(turn)
        self._last_answer = turn, answer
        return answer

    def _message(self, turn: Turn) -> bytes:
        return json.dumps({"prompt": turn[2], "move": self.ledger.sent[turn]}).encode()


@asynccontextmanager
async def playing(
    students: Sequence["Student"], ports: Sequence[int], ledger: Ledger, game: str = "factor_match"
) -> AsyncIterator[list[Player]]:
    """Sign them in, start their lesson, and keep them playing."""
    groups = await start_lessons(students, ports, Results(), game)
    seats = [(seat.browser, group.game_id) for group in groups for seat in group.seats]
    players = [
        Player(*seat, student.pk, ports, ledger)
        for seat, student in zip(seats, students, strict=True)
    ]
    async with asyncio.TaskGroup() as everyone:
        tasks = [everyone.create_task(player.play()) for player in players]
        try:
            yield players
        finally:
            # Before Python 3.12, `wait_for` can swallow a cancellation, so one may not be enough.
            while running := [task for task in tasks if task.cancel()]:
                await asyncio.wait(running, timeout=RETRY_SECONDS)


async def carrying_on(players: Sequence[Player]) -> None:
    """Wait until each of them has sent a new move and seen it accepted."""
    # The first to be counted may have been sent already.
    wanted = {player: player.moves_made + 2 for player in players}
    deadline = time.monotonic() + LONGEST_STALL_SECONDS
    while stalled := [player for player, count in wanted.items() if player.moves_made < count]:
        if time.monotonic() > deadline:
            troubles = {f"game {player.game_id}: {player.last_trouble}" for player in stalled}
            raise RuntimeError(f"Play has stalled. {'; '.join(sorted(troubles))}")
        await asyncio.sleep(RETRY_SECONDS)


def _waiting(message: dict[str, object]) -> bytes:
    return json.dumps({"waiting": message}).encode()


def _check_refusal(frame: bytes) -> None:
    code = re.findall(rb'data-code="(\w+)"', frame)[0]
    if code == b"not_saved":
        raise Failed("The move was not saved")
    if code not in ALREADY_ANSWERED:
        raise RuntimeError(f"A fair move was refused: {frame.decode()}")


def _number(frame: bytes, name: bytes) -> int:
    return int(re.findall(rb'data-%b="(\d+)"' % name, frame)[0])
