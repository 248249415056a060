"""One simulated child's side of the waiting questions, at the pace that live ones are offered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.questions.simulated_answers import simulated_answer
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules
from games.rules.surroundings import Surroundings
from games.simulation.child import SimulatedChild
from games.waiting.offers import REMEMBERED, REST_AFTER_A_TURN, Amount, Asked, Offer, rest_seconds

# All times here are seconds, and moments are counted from the start of play.
READING_A_CORRECTION = 5.0


@dataclass(frozen=True)
class WaitingAnswer:
    offer: Offer
    given: int
    claim: Claim
    took: float
    seconds: float


@dataclass
class Waiter:
    child: SimulatedChild
    amount: Amount
    # From the moment, what the child can see and what they have been asked.
    choose: Callable[[float, Surroundings, Sequence[Asked]], Offer | None]
    takes: Callable[[Claim], float]
    dice: Dice
    history: list[Asked] = field(default_factory=list)
    # When they have finished with the last question, and None if their turn has come since.
    free_at: float | None = None
    not_before: float = REST_AFTER_A_TURN
    # The question on their screen: what they will answer, and when.
    pending: WaitingAnswer | None = None

    def interrupt(self, until: float) -> None:
        self.pending, self.free_at, self.not_before = None, None, until + REST_AFTER_A_TURN

    def wait(self, around: Surroundings, start: float, end: float) -> Iterator[WaitingAnswer]:
        """The answers given while somebody else makes one move."""
        while answer := self.pending or self._ask(around, start, end):
            self.pending = answer
            if answer.seconds > end:
                return
            asked = Asked(answer.offer.question, answer.given)
            self.history = [*self.history, asked][-REMEMBERED:]
            self.pending = None
            self.free_at = answer.seconds + (0 if asked.right else READING_A_CORRECTION)
            yield answer

    def _ask(self, around: Surroundings, start: float, end: float) -> WaitingAnswer | None:
        now = max(start, self.not_before)
        if self.free_at is not None:
            now = max(now, self.free_at + rest_seconds(self.amount, is_next=around.is_next))
        if now >= end or not (offer := self.choose(now, around, self.history)):
            return None
        given = simulated_answer(self.child, offer.question, self.dice)
        claim = replace(offer.question.claim(given), try_number=2 if offer.again else 1)
        took = self.takes(claim)
        return WaitingAnswer(offer, given, claim, took, now + took)


def surroundings_of(
    rules: AnyRules, state: Any, seat: int, due: frozenset[int]
) -> Surroundings | None:
    """None when the child in this seat may not be asked anything."""
    if seat in due or rules.surroundings is None:
        return None
    return rules.surroundings(rules.view(state, seat))
