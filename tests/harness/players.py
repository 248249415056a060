"""Children who play on whatever befalls the server, and a ledger of what they were told."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import TYPE_CHECKING

from tests.harness.browser import PATIENCE_SECONDS, Browser, Failed
from tests.harness.groups import BOARD, SECONDS_BETWEEN_OWN_MOVES, Results, choose, is_due
from tests.harness.school import start_lessons

if TYPE_CHECKING:
    from classroom.models import Student

RETRY_SECONDS = 0.2
LONGEST_STALL_SECONDS = 60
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

    def audit(self) -> tuple[int, int]:
        """How many acknowledged moves were lost, and how many the log holds beyond those sent."""
        from games.models import Move

        moves = Move.objects.filter(actor="student", game__in={turn[0] for turn in self.sent})
        log = [(row[:3], row[3]) for row in moves.values_list("game", "student", "prompt", "data")]
        as_sent = {
            turn
            for turn, data in log
            if turn in self.sent and self.sent[turn].items() <= data.items()
        }
        return len(self.forgotten | (self.acknowledged - as_sent)), len(log) - len(as_sent)


class Player:
    """Like a page, it reconnects and catches up. Unlike one, it then repeats its last move."""

    def __init__(
        self, browser: Browser, game_id: int, student_id: int, ports: Sequence[int], ledger: Ledger
    ) -> None:
        self.browser, self.ledger = browser, ledger
        self.game_id, self.student_id = game_id, student_id
        self.moves_made = 0
        self.last_trouble = ""
        self._ports = cycle(ports)
        self._last: Turn | None = None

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
            self.game_id, self._last = int(called[1]), None
        frames: asyncio.Queue[bytes | None] = asyncio.Queue()
        socket = await self.browser.open_socket(f"/games/{self.game_id}/socket", frames.put_nowait)
        try:
            if self._last:
                socket.send(self._message(self._last))
            sequence = -1
            while frame := await asyncio.wait_for(frames.get(), PATIENCE_SECONDS):
                if frame.startswith(b'<p id="refusal"'):
                    _check_refusal(frame)
                elif frame.startswith(b'<a id="go"'):
                    return
                elif _number(frame, b"sequence") > sequence:
                    if not BOARD.match(frame):
                        # The heartbeat tells of a push that never came.
                        return
                    sequence = _number(frame, b"sequence")
                    if turn := await self._see(frame):
                        socket.send(self._message(turn))
            if self._unanswered:
                self.ledger.cut_off.add(self._unanswered)
            raise Failed("The socket was lost")
        finally:
            socket.close()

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
        if not is_due(board) or turn == self._last:
            return None
        await asyncio.sleep(SECONDS_BETWEEN_OWN_MOVES)
        self.ledger.sent[turn], self._last = choose(board), turn
        return turn

    def _message(self, turn: Turn) -> bytes:
        return json.dumps({"prompt": turn[2], "move": self.ledger.sent[turn]}).encode()


@asynccontextmanager
async def playing(
    students: Sequence["Student"], ports: Sequence[int], ledger: Ledger
) -> AsyncIterator[list[Player]]:
    """Sign them in, start their lesson, and keep them playing."""
    groups = await start_lessons(students, ports, Results())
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


def _check_refusal(frame: bytes) -> None:
    code = re.findall(rb'data-code="(\w+)"', frame)[0]
    if code == b"not_saved":
        raise Failed("The move was not saved")
    if code not in ALREADY_ANSWERED:
        raise RuntimeError(f"A fair move was refused: {frame.decode()}")


def _number(frame: bytes, name: bytes) -> int:
    return int(re.findall(rb'data-%b="(\d+)"' % name, frame)[0])
