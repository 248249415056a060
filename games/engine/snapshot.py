"""A game, its seats and its state, loaded once and then shared by the writer and the boards."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from classroom import sql
from games.engine.refusals import MoveRefused
from games.engine.seats import Seated, seats_of
from games.engine.stored import from_text
from games.models import Game
from games.rules.protocol import AnyRules, Standing
from games.waiting.offers import asks_while_waiting

_GAME = sql.Columns(Game, without=["setup", "state", "prompts"])
_WHOLE_GAME = f"""
    SELECT {_GAME}, state, prompts,
        (SELECT waiting_questions FROM games_assignment WHERE id = assignment_id),
        (SELECT paused FROM games_lesson WHERE id = lesson_id)
    FROM games_game WHERE id = %s AND NOT deleted
"""


@dataclass(frozen=True)
class StandInMove:
    move: dict[str, Any]
    # How many cards it added to the hand. Negative when it laid some.
    cards: int


@dataclass(frozen=True)
class Prompt:
    """What a seat is being asked.

    A move names the number that it answers, so a repeat is applied once. Each seat counts its
    own, so one seat's move does not make another's stale.
    """

    number: int
    since: datetime
    # The child's last sign of work on it.
    active_at: datetime | None = None
    # A bot has begun this turn for the child, and will finish it.
    taken_over: bool = False
    # When the child last asked for more time, and when they were warned that it is running out.
    extended_at: datetime | None = None
    warned_at: datetime | None = None
    # The move that they have half made on their screen.
    draft: dict[str, Any] | None = None
    # The latest moves that a bot has made for them since their own last one.
    stood_in: tuple[StandInMove, ...] = ()
    # The game's sequence number at the last of those.
    stood_in_until: int = 0
    # Draws and pick-ups with a play in hand, since they last made one.
    plays_missed: int = 0

    def following(self, now: datetime) -> "Prompt":
        return Prompt(
            self.number + 1,
            now,
            stood_in=self.stood_in,
            stood_in_until=self.stood_in_until,
            plays_missed=self.plays_missed,
        )

    def no_later_than(self, now: datetime) -> "Prompt":
        """The same, if the clock has been put back since any of its times."""
        if max(filter(None, (self.since, self.active_at, self.extended_at, self.warned_at))) <= now:
            return self
        times = ("since", "active_at", "extended_at", "warned_at")
        ahead: dict[str, Any] = {name: now for name in times if (getattr(self, name) or now) > now}
        return replace(self, **ahead)


@dataclass
class Snapshot:
    game: Game
    rules: AnyRules
    seats: list[Seated]
    prompts: list[Prompt]
    now: datetime
    # How many its assignment asks for.
    waiting_questions: str
    lesson_is_paused: bool
    # Both None until the deal.
    state: Any = None
    standing: Standing | None = None

    @classmethod
    def load(cls, game_id: int, *, lock: bool = False) -> "Snapshot":
        locked = sql.locking("FOR NO KEY UPDATE") if lock else ""
        rows = sql.select(_WHOLE_GAME + locked, game_id)
        if not rows:
            raise Game.DoesNotExist
        *columns, state, asked, amount, paused = rows[0]
        game, seats, now = _GAME.build(columns), seats_of(game_id), timezone.now()
        prompts = [prompt.no_later_than(now) for prompt in from_text(asked, list[Prompt])]
        # After a wait for the lock, PostgreSQL reads the game afresh but not its lesson.
        paused = bool(paused) and (game.paused or game.over)
        snapshot = cls(game, game.rules, seats, prompts, now, amount, paused)
        if state is not None:
            snapshot.set_state(from_text(state, snapshot.rules.state_type))
        return snapshot

    @property
    def asks_while_waiting(self) -> bool:
        return asks_while_waiting(self.rules, self.waiting_questions)

    @property
    def looks_paused(self) -> bool:
        """A game that is over has nothing to hold still, but its children should look up too."""
        return self.game.paused or (self.lesson_is_paused and self.game.over)

    @property
    def due(self) -> frozenset[int]:
        """The seats that may move now."""
        if self.standing is None or self.game.over or self.game.paused:
            return frozenset()
        return self.standing.due

    def read_seats_again(self) -> None:
        self.seats = seats_of(self.game.pk)

    def set_state(self, state: Any) -> Standing:
        self.state = state
        self.standing = self.rules.standing(state)
        return self.standing

    def seat_of(self, student_id: int) -> Seated:
        for seat in self.seats:
            if seat.student_id == student_id and not seat.left:
                return seat
        raise MoveRefused("not_seated")

    def holder(self, seat: Seated) -> Seated | None:
        """Who should have the device that this seat's child shares. It stays put while it can."""
        due = self.standing.due if self.standing and not self.game.over else ()
        return next(
            (
                each
                for each in (seat, *self.seats)
                if each.number in due and each.shared_device == seat.shared_device
            ),
            None,
        )
