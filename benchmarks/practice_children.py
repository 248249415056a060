"""Simulated children for Factor Match: they overlook, guess, and prefer what they know."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Literal

from games.factor_match.rules import Move, View, table_factors
from games.factor_match.rules.cards import CHANGE, REVERSE, SKIP, numbers
from games.factor_match.rules.state import open_plays
from games.rules.times_tables import PAD, TIMES_TABLES

# How often each table is a child's weak one, relative to the others.
HARDNESS = {3: 1, 4: 2, 6: 4, 7: 6, 8: 6, 9: 4, 11: 1, 12: 5}
# How often a child who sees no match guesses a call instead of asking to draw.
GUESSES = 0.25


@dataclass(frozen=True)
class PractisingChild:
    weak_tables: tuple[int, ...]
    # For each table, the chance of seeing a match in it, and of completing one of its facts.
    knows: Mapping[int, float]

    def move(self, view: View, chance: Random) -> Move:
        plays = open_plays(view.hand, view.target, view.named)
        if view.hint:
            hinted = [play for play in plays if play[1] == view.hint.factor]
            if not hinted:
                return Move("draw")
            if view.hint.card:
                return self._play(view, *hinted[0], chance)
            plays = hinted
        seen = [play for play in plays if chance.random() < self.knows[play[1]]]
        if seen:
            # Cubed, so that a safe table is chosen over a weak one about six times in seven.
            liking = [self.knows[factor] ** 3 for _, factor in seen]
            return self._play(view, *chance.choices(seen, liking)[0], chance)
        if CHANGE in view.hand:
            return Move("change", factor=max(view.tables, key=self.knows.__getitem__))
        if numbers(view.hand) and chance.random() < GUESSES:
            return self._guess(view, chance)
        return Move("draw")

    def _guess(self, view: View, chance: Random) -> Move:
        """One of the target's tables, likelier a shaky one, with any card."""
        tables = sorted(table_factors(view.target)) if view.target else [view.named or 0]
        factor = chance.choices(tables, [1 - self.knows[table] for table in tables])[0]
        return self._play(view, chance.choice(numbers(view.hand)), factor, chance)

    def _play(self, view: View, card: int, factor: int, chance: Random) -> Move:
        partner = card // factor
        if chance.random() > self.knows[factor]:
            partner += chance.choice((-1, 1))
        action: Literal["skip", "reverse"] | None = None
        if SKIP in view.hand or REVERSE in view.hand:
            action = "skip" if SKIP in view.hand else "reverse"
        return Move("play", card, factor, min(max(partner, PAD[0]), PAD[-1]), action)


def weaker_child(chance: Random) -> PractisingChild:
    return _child(chance, weak=2, usual=(0.75, 0.9), shaky=(0.3, 0.55))


def stronger_child(chance: Random) -> PractisingChild:
    return _child(chance, weak=chance.choice((0, 1)), usual=(0.9, 0.99), shaky=(0.55, 0.75))


def _child(
    chance: Random, *, weak: int, usual: tuple[float, float], shaky: tuple[float, float]
) -> PractisingChild:
    tables: set[int] = set()
    while len(tables) < weak:
        tables.update(chance.choices(list(HARDNESS), list(HARDNESS.values())))
    knows = {
        table: chance.uniform(*(shaky if table in tables else usual)) for table in TIMES_TABLES
    }
    return PractisingChild(tuple(sorted(tables)), knows)
