"""A game, its seats and its state, loaded once and then shared by the writer and the boards."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.utils import timezone

from classroom import sql
from classroom.models import Student
from games.engine.refusals import MoveRefused
from games.engine.stored import from_json
from games.models import Assignment, Game, Seat
from games.rules.protocol import AnyRules, Standing

_GAME = sql.Columns(Game, without=["setup"])
_ASSIGNMENT = sql.Columns(Assignment, without=["deck"])
_SEAT = sql.Columns(Seat)
_STUDENT = sql.Columns(
    Student, "id", "school_class", "display_name", "no_timers", "shared_device", "language"
)
_SEATS = f"""
    SELECT {_SEAT}, {_STUDENT}, badge FROM games_seat
    LEFT JOIN classroom_student ON classroom_student.id = games_seat.student_id
    LEFT JOIN games_collection ON games_collection.student_id = games_seat.student_id
    WHERE game_id = %s ORDER BY number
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
        times = ("since", "active_at", "extended_at", "warned_at")
        ahead: dict[str, Any] = {name: now for name in times if (getattr(self, name) or now) > now}
        return replace(self, **ahead) if ahead else self


@dataclass
class Snapshot:
    game: Game
    seats: list[Seat]
    prompts: list[Prompt]
    now: datetime
    # Both None until the deal.
    state: Any = None
    standing: Standing | None = None

    @classmethod
    def load(cls, game_id: int, *, lock: bool = False, with_assignment: bool = False) -> "Snapshot":
        locked = sql.locking("FOR NO KEY UPDATE") if lock else ""
        game = _GAME.first(f"id = %s AND NOT deleted {locked}", game_id)
        if game is None:
            raise Game.DoesNotExist
        if with_assignment and (assignment := _ASSIGNMENT.first("id = %s", game.assignment_id)):
            game.assignment = assignment
        seats = [_seat(row) for row in sql.select(_SEATS, game_id)]
        now = timezone.now()
        prompts = [prompt.no_later_than(now) for prompt in from_json(game.prompts, list[Prompt])]
        snapshot = cls(game, seats, prompts, now)
        if game.state is not None:
            snapshot.set_state(from_json(game.state, snapshot.rules.state_type))
        return snapshot

    @property
    def rules(self) -> AnyRules:
        return self.game.rules

    @property
    def due(self) -> frozenset[int]:
        """The seats that may move now."""
        if self.standing is None or self.game.over or self.game.paused:
            return frozenset()
        return self.standing.due

    def set_state(self, state: Any) -> Standing:
        self.state = state
        self.standing = self.rules.standing(state)
        return self.standing

    def seat_of(self, student_id: int) -> Seat:
        for seat in self.seats:
            if seat.student_id == student_id and not seat.left:
                return seat
        raise MoveRefused("not_seated")

    def holder(self, seat: Seat) -> Seat | None:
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


def _seat(row: tuple[Any, ...]) -> Seat:
    seat = _SEAT.build(row[: len(_SEAT)])
    if seat.student_id:
        seat.student = _STUDENT.build(row[len(_SEAT) : -1])
        seat.badge = row[-1] or ""
    return seat
