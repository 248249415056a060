"""What a game of Factor Match remembers, and the moves that change it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from games.factor_match.rules.cards import CHANGE, numbers
from games.rules.hints import Rung
from games.rules.meanings import Pair
from games.rules.protocol import Deck, Standing
from games.rules.times_tables import tables_of
from games.rules.verdicts import Mistake


@dataclass(frozen=True)
class HouseRules:
    complete_the_fact: bool = True
    wrong_call_costs_a_card: bool = False
    deck: Literal["first", "second", "standard"] = "standard"


@dataclass(frozen=True)
class Move:
    """`play` a number card, lay a `change` naming `factor`, `draw` (or pass), or get a `hint`."""

    action: Literal["play", "change", "draw", "hint"]
    card: int | None = None
    # After a Change the factor is fixed, and may be left out.
    factor: int | None = None
    # What the child put in the box of `factor × □ = card`.
    partner: int | None = None
    along_with: Literal["skip", "reverse"] | None = None
    # A bot made it for a child. This changes only how it is told.
    stood_in: bool = False


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that everyone saw happen. It never tells of a mistake."""

    kind: Literal["play", "change", "draw", "pass", "skipped"]
    seat: int
    card: int | None = None
    factor: int | None = None
    along_with: Literal["skip", "reverse"] | None = None
    skipped: int | None = None
    # Cards that the seat has chosen to draw in this turn.
    drew: int = 0
    reshuffled: bool = False
    stood_in: bool = False


@dataclass(frozen=True, kw_only=True)
class Feedback:
    """How a seat's own last move went. Only that seat sees it."""

    mistake: str | None = None
    # None after a Change.
    target: int | None = None
    card: int | None = None
    factor: int | None = None
    given: int | None = None
    drawn: str | None = None

    @property
    def corrected(self) -> Pair | None:
        """A fact that was finished wrongly, as so many groups of the factor."""
        if self.mistake == Mistake.WRONG_FACT and self.card and self.factor:
            return self.card // self.factor, self.factor
        return None


@dataclass(frozen=True, kw_only=True)
class State:
    seed: str
    house_rules: HouseRules
    hands: tuple[Deck, ...]
    # Drawn from the front.
    pile: Deck
    # Face up, with the target last.
    played: Deck
    # The times tables that this deck has cards for.
    tables: tuple[int, ...]
    first_seat: int
    seat: int
    feedback: tuple[Feedback | None, ...]
    # What each seat last did.
    latest: tuple[Event | None, ...]
    # The factor that a Change on top has named.
    named: int | None = None
    previous_target: int | None = None
    direction: int = 1
    turn: int = 1
    wrong_tries: int = 0
    # The highest hint asked for in this turn.
    asked: Rung = Rung.NONE
    passes: int = 0
    reshuffles: int = 0
    last_seat: int | None = None
    winners: tuple[int, ...] = ()

    @property
    def target(self) -> int | None:
        top = self.played[-1]
        return None if top == CHANGE else int(top)

    @property
    def last(self) -> Event | None:
        return None if self.last_seat is None else self.latest[self.last_seat]

    @property
    def can_draw(self) -> bool:
        return bool(self.pile) or len(self.played) > 1

    @property
    def rung(self) -> Rung:
        return self.asked.after(self.wrong_tries)

    def seat_after(self, steps: int) -> int:
        return (self.seat + steps * self.direction) % len(self.hands)


def open_plays(hand: Iterable[str], target: int | None, named: int | None) -> list[tuple[int, int]]:
    """Every (card, factor) that would be right."""
    wanted = {named} if target is None else tables_of(target)
    return sorted(
        (number, factor) for number in set(numbers(hand)) for factor in tables_of(number) & wanted
    )


def standing(state: State) -> Standing:
    return Standing(
        due=frozenset(() if state.winners else (state.seat,)),
        turn=state.turn,
        first_seat=state.first_seat,
        cards_left=tuple(map(len, state.hands)),
        wrong_tries=tuple(
            state.wrong_tries if seat == state.seat else 0 for seat in range(len(state.hands))
        ),
        winners=state.winners,
    )


def every_card(state: State) -> Counter[str]:
    return Counter(chain(state.pile, state.played, *state.hands))
