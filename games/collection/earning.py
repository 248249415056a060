"""What answers earn. Pure, so that a simulation can share it. docs/collection.md has the reasons.

Effort is measured in time, since a count of answers would pay the quick child more than the slow
one. It is held back until the answers are plainly better than guesses.
"""

from dataclasses import dataclass, field
from datetime import date, datetime

from games.rules.claims import Claim, Help
from games.rules.meanings import JudgedPair, Meaning, MissingFactor, Pair, Product
from games.rules.times_tables import TIMES_TABLES

SECONDS_A_FEATHER = 60
# One answer stands for no more than this, however long the child was away before it.
MOST_SECONDS_AN_ANSWER = 45
MOST_SECONDS_HELD = 300

# Care rises by this at a right answer and falls by one at a wild one, so it climbs for a child who
# is right more than one time in four. A guess on a number pad is right one time in twelve.
CARE_FOR_A_RIGHT_ANSWER = 3
ENOUGH_CARE = 15
MOST_CARE = 21

FEATHERS_FOR_A_BEST_DAY = 5
# A day with fewer right answers than this is too easy to beat.
LEAST_BEST_DAY = 10

# The first prize comes within a game or two. Each takes longer than the last, up to a limit.
FEATHERS_MORE_EACH_PRIZE = 5
MOST_FEATHERS_A_PRIZE = 50


@dataclass
class Held:
    """What the answers since the last sign of care will earn, at the next."""

    seconds: float = 0
    right_answers: int = 0
    facts: set[Pair] = field(default_factory=set)


@dataclass
class Earnings:
    # These only ever grow.
    seconds: float = 0
    facts: set[Pair] = field(default_factory=set)
    facts_put_right: int = 0
    best_days: int = 0
    # The most right answers on any day before `day`.
    best: int = 0

    # Those got wrong that are not in the grid yet.
    missed: set[Pair] = field(default_factory=set)
    day: date | None = None
    right_that_day: int = 0
    last_answer_at: datetime | None = None
    care: int = 0
    held: Held = field(default_factory=Held)

    @property
    def feathers(self) -> int:
        for_effort = int(self.seconds // SECONDS_A_FEATHER)
        return for_effort + self.facts_put_right + FEATHERS_FOR_A_BEST_DAY * self.best_days

    @property
    def best_so_far(self) -> int:
        return max(self.best, self.right_that_day)

    def add(self, claim: Claim, at: datetime, *, too_quick: bool = False) -> None:
        """Take in a child's next claim. `at` is on the school's clock."""
        since = (at - self.last_answer_at).total_seconds() if self.last_answer_at else 0
        self.last_answer_at = at
        if too_quick:
            self._lose_care()
            return
        effort = min(max(since, 0), MOST_SECONDS_AN_ANSWER)
        self.held.seconds = min(self.held.seconds + effort, MOST_SECONDS_HELD)
        # A guess at yes or no is right as often as not, so it cannot show care.
        if not claim.telling or claim.verdict.slip or isinstance(claim.meaning, JudgedPair):
            return
        if claim.verdict.wrong_maths:
            self._wrong(claim.meaning)
        elif claim.verdict.ok and claim.help == Help.NONE:
            self._right(claim, at.date())

    def absorb(self, other: "Earnings") -> None:
        """Take over what the same child earned under a second record."""
        self.seconds += other.seconds
        self.facts |= other.facts
        self.facts_put_right += other.facts_put_right
        self.best_days += other.best_days
        self.best = max(self.best, other.best_so_far)
        self.missed = (self.missed | other.missed) - self.facts

    def _wrong(self, said: Meaning) -> None:
        self.missed |= _facts_in(said) - self.facts
        if not _is_near_miss(said):
            self._lose_care()

    def _lose_care(self) -> None:
        self.care = max(self.care - 1, 0)
        if not self.care:
            self.held = Held()

    def _right(self, claim: Claim, today: date) -> None:
        self.care = min(self.care + CARE_FOR_A_RIGHT_ANSWER, MOST_CARE)
        self.held.right_answers += 1
        if claim.try_number == 1:
            self.held.facts |= _facts_in(claim.meaning)
        if self.care >= ENOUGH_CARE:
            self._keep(self.held, today)
            self.held = Held()

    def _keep(self, held: Held, today: date) -> None:
        self.seconds += held.seconds
        self.facts |= held.facts
        self.facts_put_right += len(held.facts & self.missed)
        self.missed -= held.facts
        if today != self.day:
            self.day, self.best, self.right_that_day = today, self.best_so_far, 0
        before = self.right_that_day
        self.right_that_day += held.right_answers
        if self.best >= LEAST_BEST_DAY and before <= self.best < self.right_that_day:
            self.best_days += 1


def feathers_for(prizes: int) -> int:
    """How many feathers in all it takes to have earned this many prizes."""
    steps = (FEATHERS_MORE_EACH_PRIZE * number for number in range(1, prizes + 1))
    return sum(min(step, MOST_FEATHERS_A_PRIZE) for step in steps)


def prizes_for(feathers: int, out_of: int) -> int:
    return sum(feathers >= feathers_for(number) for number in range(1, out_of + 1))


def _facts_in(said: Meaning) -> set[Pair]:
    """The fact of the grid that a claim states, if any, with its smaller factor first."""
    if isinstance(said, Product | MissingFactor) and all(n in TIMES_TABLES for n in said.fact):
        return {(min(said.fact), max(said.fact))}
    return set()


def _is_near_miss(said: Meaning) -> bool:
    """One step along the table from the answer, as a child who is working it out often is."""
    if isinstance(said, Product):
        return abs(said.given - said.one * said.other) in said.fact
    return isinstance(said, MissingFactor) and abs(said.given - said.fact[1]) == 1
