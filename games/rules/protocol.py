"""What every game offers the engine: one `Rules` value for each version of its rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from games.rules.claims import Claim, ClaimKind
from games.rules.dice import Dice
from games.rules.surroundings import Surroundings
from games.rules.verdicts import OwnMistake
from games.simulation.child import SimulatedChild

HouseRules = TypeVar("HouseRules")
State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")

# Cards by name: "42", "change".
Deck = tuple[str, ...]

HINT_AFTER = 3
SHOW_AFTER = 5
IDLE_SECONDS = 90


class IllegalMove(Exception):
    """A move that cannot be judged, such as playing a card that is not held. Changes nothing.

    `templates/games/<game>/illegal.html` puts `code` into words.
    """

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class BadDeck(Exception):
    """A deck that cannot be played. `facts` holds what a message needs, such as the card."""

    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class BotLevel(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Focus:
    """What one seat should practise."""

    times_tables: tuple[int, ...] = ()
    families: tuple[int, ...] = ()


@dataclass(frozen=True)
class Setup(Generic[HouseRules]):
    """Everything that a game starts from. With its moves, this replays the game exactly."""

    seed: str
    house_rules: HouseRules
    deck: Deck
    # One for each seat.
    focus: tuple[Focus, ...]
    # None draws the first turn by lot.
    first_seat: int | None = None

    @property
    def seats(self) -> int:
        return len(self.focus)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """What anyone may know about a game in progress."""

    # The seats that may move now: several at once, or none when the game is over.
    due: frozenset[int]
    # Rises whenever a new turn or phase begins, even for the same seat.
    turn: int
    first_seat: int
    cards_left: tuple[int, ...]
    # For each seat, in this turn.
    wrong_tries: tuple[int, ...]
    winners: tuple[int, ...] = ()
    # How long a due seat may stay idle.
    patience: int = IDLE_SECONDS

    @property
    def over(self) -> bool:
        return not self.due


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State
    claims: tuple[Claim, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[HouseRules, State, Move, View]):
    """One game.

    The three types are frozen dataclasses of ints, strings, enums, fractions, tuples and other
    such dataclasses, with no union but `X | None`: the engine stores and checks them by their
    annotations.
    """

    name: str
    # Stored with each game. Any change that would replay a stored game differently needs a new one.
    version: int
    seats: range
    house_rules_type: type[HouseRules]
    state_type: type[State]
    move_type: type[Move]
    # Every kind that `apply` can make.
    claim_kinds: tuple[ClaimKind[Any], ...]
    # Those of its verdicts that are not a `Mistake`.
    own_mistakes: tuple[OwnMistake, ...] = ()

    # The deck for these seats: the standard one when none of them has a focus.
    deck: Callable[[HouseRules, Sequence[Focus]], Deck]
    # Raises BadDeck for a deck that a teacher wrote and that cannot be played.
    check_deck: Callable[[Deck], None]
    start: Callable[[Setup[HouseRules]], State]
    # Raises IllegalMove, which includes a move by a seat that is not due.
    apply: Callable[[State, int, Move], Outcome[State]]
    standing: Callable[[State], Standing]
    # Built from what that seat may see, never from the state with parts removed.
    view: Callable[[State, int], View]
    bot_move: Callable[[View, BotLevel, Dice], Move]
    # The move made for a child who is idle or away.
    stand_in_move: Callable[[View, Dice], Move]
    # A legal move whose maths is as good as this child's, for the sample class and benchmarks.
    simulated_move: Callable[[SimulatedChild, View, Dice], Move]
    # Every card wherever it lies, to show that none is made or lost.
    cards: Callable[[State], Counter[str]]
    # What a stand-in hands in for a child who has half made this move. None if it is no use.
    move_from_draft: Callable[[View, Move], Move | None] | None = None
    # For a game that has waiting questions: what one must respect, or None at a bad moment for it.
    surroundings: Callable[[View], Surroundings | None] | None = None


AnyRules = Rules[Any, Any, Any, Any]
