"""One group's lesson on a simulated clock: their turns, and their waiting questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from games.questions.simulated_answers import simulated_answer
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Focus, Setup
from games.rules.surroundings import Surroundings
from games.simulation.child import SimulatedChild
from games.simulation.timing import response_times
from games.waiting.offers import REMEMBERED, REST_AFTER_A_TURN, Amount, Asked, Offer, rest_seconds

# All in seconds.
BETWEEN_MOVES = 1.6
BETWEEN_GAMES = 15.0
QUICKEST_ANSWER = 4.0
READING_A_CORRECTION = 5.0

# From a seat, the seconds since the lesson began, what it can see and what it has been asked.
Chooser = Callable[[int, float, Surroundings, Sequence[Asked]], Offer | None]
# The question on a child's screen, what they will answer, and when.
_Pending = tuple[Offer, int, float]


@dataclass(frozen=True)
class Timing:
    lesson: float
    amount: Amount
    # What a child of usual speed takes over a waiting question.
    question: float = QUICKEST_ANSWER


@dataclass(frozen=True)
class Answered:
    seat: int
    # Since the lesson began.
    seconds: float
    claims: tuple[Claim, ...]
    # None for a move in the game.
    offer: Offer | None = None


@dataclass
class _Waiter:
    """One child's side of the waiting questions."""

    seat: int
    child: SimulatedChild
    timing: Timing
    choose: Chooser
    dice: Dice
    history: list[Asked] = field(default_factory=list)
    # When they have finished with the last question, and None if their turn has come since.
    free_at: float | None = None
    not_before: float = REST_AFTER_A_TURN
    pending: _Pending | None = None

    def interrupt(self, until: float) -> None:
        self.pending, self.free_at, self.not_before = None, None, until + REST_AFTER_A_TURN

    def wait(self, around: Surroundings, start: float, end: float) -> Iterator[Answered]:
        """The answers given while somebody else makes one move."""
        while pending := self.pending or self._ask(around, start, end):
            offer, given, seconds = self.pending = pending
            if seconds > end:
                return
            asked = Asked(offer.question, given)
            self.history = [*self.history, asked][-REMEMBERED:]
            self.pending = None
            self.free_at = seconds + (0 if asked.right else READING_A_CORRECTION)
            claim = replace(offer.question.claim(given), try_number=2 if offer.again else 1)
            yield Answered(self.seat, seconds, (claim,), offer)

    def _ask(self, around: Surroundings, start: float, end: float) -> _Pending | None:
        now = max(start, self.not_before)
        if self.free_at is not None:
            now = max(now, self.free_at + rest_seconds(self.timing.amount, is_next=around.is_next))
        if now >= end or not (offer := self.choose(self.seat, now, around, self.history)):
            return None
        given = simulated_answer(self.child, offer.question, self.dice)
        return offer, given, now + self.timing.question * self.child.slowness / 100


def play_lesson(
    rules: AnyRules,
    house_rules: Any,
    children: Sequence[SimulatedChild],
    *,
    timing: Timing,
    choose: Chooser,
    seed: str,
) -> Iterator[Answered]:
    """Game after game until time is up. Each child's answers come in order, as they are given."""
    focus, dice, now = (Focus(),) * len(children), Dice(seed, "children"), 0.0
    waiters = [
        _Waiter(seat, child, timing, choose, Dice(seed, "waiting", seat))
        for seat, child in enumerate(children)
    ]
    for game in count():
        deck = rules.deck(house_rules, focus)
        state = rules.start(Setup(f"{seed}/{game}", house_rules, deck, focus))
        while due := rules.standing(state).due:
            seat = min(due)
            move = rules.simulated_move(children[seat], rules.view(state, seat), dice)
            outcome = rules.apply(state, seat, move)
            end = now + _seconds_over(children[seat], outcome.claims, dice) + BETWEEN_MOVES
            for waiter in waiters:
                if around := _surroundings(rules, state, waiter, due):
                    yield from waiter.wait(around, now, min(end, timing.lesson))
                else:
                    waiter.interrupt(end)
            if end > timing.lesson:
                return
            if outcome.claims:
                yield Answered(seat, end, outcome.claims)
            state, now = outcome.state, end
        now += BETWEEN_GAMES
        for waiter in waiters:
            waiter.interrupt(now)


def _surroundings(
    rules: AnyRules, state: Any, waiter: _Waiter, due: frozenset[int]
) -> Surroundings | None:
    """None when this child may not be asked anything."""
    if waiter.seat in due or waiter.timing.amount == Amount.OFF or rules.surroundings is None:
        return None
    return rules.surroundings(rules.view(state, waiter.seat))


def _seconds_over(child: SimulatedChild, claims: Sequence[Claim], dice: Dice) -> float:
    times = (time for claim in claims for time in response_times(child, claim, dice))
    return sum(time or 0 for time in times) / 1000
