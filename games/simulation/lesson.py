"""One group's lesson on a simulated clock: their turns, and their waiting questions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Focus, Setup
from games.rules.surroundings import Surroundings
from games.simulation.child import SimulatedChild
from games.simulation.timing import response_times
from games.simulation.waiting import Waiter, surroundings_of
from games.waiting.offers import Amount, Asked, Offer

# All in seconds.
BETWEEN_MOVES = 1.6
BETWEEN_GAMES = 15.0
QUICKEST_ANSWER = 4.0

# From a seat, the seconds since the lesson began, what it can see and what it has been asked.
Chooser = Callable[[int, float, Surroundings, Sequence[Asked]], Offer | None]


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

    def waiter_in(seat: int) -> Waiter:
        child, own_dice = children[seat], Dice(seed, "waiting", seat)
        takes = timing.question * child.slowness / 100
        return Waiter(child, timing.amount, partial(choose, seat), lambda _: takes, own_dice)

    waiters = [] if timing.amount == Amount.OFF else list(map(waiter_in, range(len(children))))
    for game in count():
        deck = rules.deck(house_rules, focus)
        state = rules.start(Setup(f"{seed}/{game}", house_rules, deck, focus))
        while due := rules.standing(state).due:
            seat = min(due)
            move = rules.simulated_move(children[seat], rules.view(state, seat), dice)
            outcome = rules.apply(state, seat, move)
            end = now + _seconds_over(children[seat], outcome.claims, dice) + BETWEEN_MOVES
            for number, waiter in enumerate(waiters):
                if around := surroundings_of(rules, state, number, due):
                    for answer in waiter.wait(around, now, min(end, timing.lesson)):
                        yield Answered(number, answer.seconds, (answer.claim,), answer.offer)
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


def _seconds_over(child: SimulatedChild, claims: Sequence[Claim], dice: Dice) -> float:
    times = (time for claim in claims for time in response_times(child, claim, dice))
    return sum(time or 0 for time in times) / 1000
