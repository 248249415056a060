"""The children of `benchmarks.one_lesson`: read from a file, or made here."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path
from random import Random
from typing import Annotated

import msgspec

from analytics.learning.topics import FACTS, FAMILIES
from games.rules.dice import Dice
from games.rules.times_tables import TIMES_TABLES
from games.simulation.child import SimulatedChild

_FACTS = {f"{a}x{b}": fact for fact in FACTS for a, b in (fact, fact[::-1])}
# How much harder than the rest these tables are, in log odds.
HARDNESS = {2: -1.2, 5: -0.7, 10: -1.2, 11: -0.4, 6: 0.4, 7: 0.8, 8: 0.7, 9: 0.4, 12: 0.8}
# What it takes off the log odds of knowing a fact, to have missed one of its tables.
NOT_TAUGHT = 3.0


@dataclass(frozen=True)
class Kind:
    """A kind of class."""

    # The log odds that its usual child knows a middling fact.
    ability: float
    # The chance of having missed any one table from the 3s up.
    missed: float
    slips: tuple[float, float]
    most_weak_families: int


KINDS = {
    "usual": Kind(3.0, 0.08, (0.01, 0.07), 2),
    "careless": Kind(3.0, 0.08, (0.1, 0.2), 2),
    "knows_little": Kind(0.8, 0.2, (0.02, 0.08), 6),
}


class BadChildren(Exception):
    """The message names the file and the cause."""


class _Row(msgspec.Struct):
    id: str | int
    unknown_facts: list[str]
    slip: Annotated[float, msgspec.Meta(ge=0, le=1)]
    slowness: Annotated[float, msgspec.Meta(ge=0.1, le=10)]


def read_children(path: Path) -> list[SimulatedChild]:
    """Each child's `seed` is their id."""
    try:
        rows = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=list[_Row])
    except OSError as error:
        raise BadChildren(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadChildren(f"{path}: {error}") from error
    if len(rows) < 2:
        raise BadChildren(f"{path}: a game needs at least two children")
    if len({str(row.id) for row in rows}) < len(rows):
        raise BadChildren(f"{path}: two children have the same id")
    for row in rows:
        if odd := [fact for fact in row.unknown_facts if fact not in _FACTS]:
            raise BadChildren(f"{path}: {row.id} has {odd[0]!r}, not a fact from 2x2 to 12x12")
    return [_child(row, KINDS["usual"]) for row in rows]


def make_children(number: int, kind: Kind, seed: str) -> list[SimulatedChild]:
    return [_child(_made_up(f"{seed}-{place}", kind), kind) for place in range(number)]


def in_groups(children: Sequence[SimulatedChild]) -> list[Sequence[SimulatedChild]]:
    """In fours. A child who would be left alone makes a five."""
    starts = range(0, len(children) - 1, 4)
    return [children[start : start + 4 if start < starts[-1] else None] for start in starts]


def _made_up(name: str, kind: Kind) -> _Row:
    chance = Random(name)
    ability = chance.gauss(kind.ability, 1.2)
    cost = {
        table: HARDNESS.get(table, 0) + NOT_TAUGHT * (table > 2 and chance.random() < kind.missed)
        for table in TIMES_TABLES
    }
    unknown = [
        f"{one}x{other}"
        for one, other in FACTS
        if chance.random() < 1 / (1 + exp(ability - cost[one] - cost[other]))
    ]
    return _Row(name, unknown, chance.uniform(*kind.slips), exp(chance.gauss(0, 0.25)))


def _child(row: _Row, kind: Kind) -> SimulatedChild:
    # A file says nothing about fractions, so every child's weak families are drawn by lot.
    dice = Dice(row.id, "families")
    return SimulatedChild(
        seed=str(row.id),
        gaps=frozenset(_FACTS[fact] for fact in row.unknown_facts),
        weak_families=dice.shuffled(FAMILIES)[: dice.below(kind.most_weak_families + 1)],
        careless=100 * row.slip,
        slowness=round(100 * row.slowness),
    )
