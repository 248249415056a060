"""What a simulated child really knows."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import gcd

from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception

# In percent, as are the other chances in this package.
FIRES = 40
# How often a child with a play that they know tries any play at all instead.
VENTURES = 20
# How far a guess falls from the answer: mostly near, and now and then right.
GUESSES = (0, 0, 1, 1, 1, -1, -1, -1, 2, 2, -2, -2, 3, -3, 4, -4)
# Scaling by less than this is done by doubling or counting on, without the times table.
NEEDS_THE_TABLE = 6


@dataclass(frozen=True, kw_only=True)
class SimulatedChild:
    # Decides exactly which facts and fractions are the unknown ones.
    seed: str
    weak_tables: tuple[int, ...] = ()
    weak_families: tuple[int, ...] = ()
    # The very facts that are unknown, smaller factor first, in place of drawing them by lot.
    gaps: frozenset[Pair] | None = None
    misconception: Misconception | None = None
    # The table overlooked by a child whose misconception is to avoid one.
    avoided_table: int = 7
    # The percentage known of everything else, and of the weak tables and families.
    known: int = 96
    weak_known: int = 55
    # From 0 to 100: how many of the gaps have since been closed, and how far the misconception
    # has gone. Raise it week by week with `dataclasses.replace`.
    progress: int = 0
    # How often they guess at something that they know.
    careless: float = 0
    # Response times as a percentage of the usual.
    slowness: int = 100

    def knows_fact(self, one: int, other: int) -> bool:
        fact = min(one, other), max(one, other)
        return fact not in self._unknown_facts or self._has_learned(fact)

    def knows_equivalence(self, *fractions: Pair) -> bool:
        """Whether they can tell what the largest of these fractions is worth."""
        top, bottom = max(fractions, key=sum)
        value, multiplier = Fraction(top, bottom), gcd(top, bottom)
        if multiplier >= NEEDS_THE_TABLE and not self.knows_fact(multiplier, value.denominator):
            return False
        return self.knows(value.denominator, (top, bottom))

    def knows(self, family: int | None, item: object) -> bool:
        """Whether they know this piece of work with fractions."""
        share = self.weak_known if family in self.weak_families else self.known
        return _lot(self.seed, "knows", item) < share or self._has_learned(item)

    def misconception_now(self, dice: Dice) -> Misconception | None:
        """The child's misconception, if it fires this time."""
        chance = FIRES * (100 - self.progress) // 100
        return self.misconception if self.misconception and dice.percent(chance) else None

    def shows(self, misconception: Misconception, dice: Dice) -> bool:
        return self.misconception == misconception and bool(self.misconception_now(dice))

    def slips(self, dice: Dice) -> bool:
        return self.careless > 0 and dice.below(10_000) < 100 * self.careless

    def _has_learned(self, item: object) -> bool:
        return _lot(self.seed, "learns", item) < self.progress

    @cached_property
    def _unknown_facts(self) -> frozenset[Pair]:
        if self.gaps is not None:
            return self.gaps
        known: dict[Pair, bool] = {}
        # A weak table has exactly its share known: left to chance, some would not be weak.
        for table in self.weak_tables:
            facts = [(min(table, other), max(table, other)) for other in TIMES_TABLES]
            wanted = round(len(facts) * self.weak_known / 100)
            wanted -= sum(known.get(fact, False) for fact in facts)
            undecided = Dice(self.seed, table).shuffled(f for f in facts if f not in known)
            known |= {fact: place < wanted for place, fact in enumerate(undecided)}
        every = [(one, other) for one in TIMES_TABLES for other in TIMES_TABLES if one <= other]
        return frozenset(
            fact for fact in every if not known.get(fact, _lot(self.seed, fact) < self.known)
        )


@lru_cache(maxsize=65536)
def _lot(*labels: object) -> int:
    return Dice(*labels).below(100)


def guess(answer: int, allowed: range, dice: Dice) -> int:
    return dice.pick([answer + miss for miss in GUESSES if answer + miss in allowed])
