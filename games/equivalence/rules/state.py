"""What the Equivalence Game stores: its house rules, its moves and a game in progress."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from games.equivalence.rules.judging import ALL_PATTERNS, Pattern, steps, values_of
from games.equivalence.rules.totals import Part, total_of
from games.rules.claims import Help
from games.rules.hints import Rung
from games.rules.meanings import Pair

SEATS = range(2, 5)
HAND_SIZE = 10
PICK_UP = 2
PENALTY = 3


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    deck: Literal["first", "second", "standard", "wide"] = "standard"
    rounds: int = 2
    # 1 adds the cards left in hand; 2 arranges them into fractions first, with challenges.
    scoring_method: Literal[1, 2] = 1
    # "dealt" allows all, and puts a run with the same top, or one that multiplies, in every hand.
    run_patterns: Literal["all", "equal_steps", "dealt"] = "all"

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        return (Pattern.EQUAL_STEPS,) if self.run_patterns == "equal_steps" else ALL_PATTERNS


@dataclass(frozen=True)
class Move:
    action: Literal[
        "string",
        "run",
        "add",
        "done",
        "pick_up",
        "hint",
        "total",
        "no_total",
        "unfinished",
        "challenge",
        "ready",
    ]
    fractions: tuple[Pair, ...] = ()
    # For a run.
    pattern: Pattern | None = None
    # For an addition: the place of the string or run that it joins.
    row: int | None = None
    # For a total by method 2: the cards left as whole numbers.
    wholes: tuple[int, ...] = ()
    # For a total or a challenge, as the player wrote it.
    total: str = ""
    # For a challenge: whose total.
    seat: int | None = None
    # A bot laid or picked up for a child. This changes only how it is told.
    stood_in: bool = False


class Phase(StrEnum):
    LAYING = "laying"
    ADDING_UP = "adding_up"
    CHALLENGING = "challenging"
    RESULTS = "results"
    OVER = "over"


@dataclass(frozen=True)
class Row:
    """A string (no pattern) or a run that has been laid, and who began it."""

    fractions: tuple[Pair, ...]
    pattern: Pattern | None
    seat: int

    @property
    def step(self) -> Fraction | None:
        return steps(values_of(self.fractions[:2]), self.pattern)[0] if self.pattern else None


@dataclass(frozen=True)
class Event:
    """The last thing that everyone saw happen."""

    seat: int
    action: Literal["string", "run", "add", "pick_up", "pass"]
    row: int | None = None
    fractions: tuple[Pair, ...] = ()
    stood_in: bool = False


@dataclass(frozen=True)
class WrongTry:
    mistake: str
    fractions: tuple[Pair, ...]
    pattern: Pattern | None
    # What an addition tried to join.
    existing: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class Sum:
    """One player's leftover cards as they arranged them. No total is stated for an idle one."""

    seat: int
    fractions: tuple[Pair, ...]
    wholes: tuple[int, ...]
    stated: Pair | None

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.fractions, *self.wholes)

    @property
    def total(self) -> Fraction:
        return total_of(self.parts)

    @property
    def wrong(self) -> bool:
        return self.stated is not None and Fraction(*self.stated) != self.total


@dataclass(frozen=True)
class Challenge:
    seat: int
    against: int
    stated: Pair


@dataclass(frozen=True, kw_only=True)
class State:
    seed: str
    house_rules: HouseRules
    deck: tuple[int, ...]
    # For each seat, the fraction families that its deals lean toward.
    families: tuple[tuple[int, ...], ...]
    first_seat: int
    # For each finished round, each seat's score.
    scores: tuple[tuple[Fraction, ...], ...] = ()
    round: int = 0
    turn: int = 0

    phase: Phase = Phase.LAYING
    due: tuple[int, ...] = ()
    hands: tuple[tuple[int, ...], ...] = ()
    pile: tuple[int, ...] = ()
    rows: tuple[Row, ...] = ()
    passes: int = 0
    last: Event | None = None
    sums: tuple[Sum, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    # Seats that asked for a hint and have yet to end a turn with its play laid. Picking up
    # instead does not make them forget it.
    helped: tuple[int, ...] = ()

    # This turn only.
    cards_laid: int = 0
    wrong_tries: int = 0
    wrong_try: WrongTry | None = None
    # The highest hint asked for since the last play.
    asked: Rung = Rung.NONE

    @property
    def seats(self) -> range:
        return range(len(self.families))

    @property
    def rung(self) -> Rung:
        return self.asked.after(self.wrong_tries)

    @property
    def help(self) -> Help:
        """What the seat that is laying has had, whether or not it is still on their screen."""
        return max(self.rung, Rung.NUDGE if self.due[0] in self.helped else Rung.NONE).help

    @property
    def totals(self) -> tuple[Fraction, ...]:
        return tuple(
            sum((scores[seat] for scores in self.scores), Fraction(0)) for seat in self.seats
        )
