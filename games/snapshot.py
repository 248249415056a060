"""A game, its seats and its state, loaded once and then shared by the writer and the boards."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone

from games import catalogue
from games.models import Game, Seat
from games.refusals import Refused
from games.rules.protocol import AnyRules, Standing
from games.stored import from_json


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
    def load(cls, game_id: int, *, lock: bool = False) -> "Snapshot":
        games = Game.objects.defer("setup")
        game = (games.select_for_update(no_key=True) if lock else games).get(pk=game_id)
        seats = list(Seat.objects.filter(game=game_id).select_related("student"))
        snapshot = cls(game, seats, from_json(game.prompts, list[Prompt]), timezone.now())
        if game.state is not None:
            snapshot.set_state(from_json(game.state, snapshot.rules.state_type))
        return snapshot

    @property
    def rules(self) -> AnyRules:
        return catalogue.GAMES[self.game.rules_name].rules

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
        raise Refused("not_seated")
