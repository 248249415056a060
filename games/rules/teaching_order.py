"""The order in which schools usually teach the times tables and the fraction families."""

from collections.abc import Collection
from typing import NamedTuple

from games.rules.protocol import Focus

FIRST_TABLES = (2, 10, 5)
SECOND_TABLES = (3, 4, 8)
TABLES_IN_ORDER = (*FIRST_TABLES, *SECOND_TABLES, 6, 9, 11, 7, 12)

# By denominator. 1 is the whole numbers.
FIRST_FAMILIES = (2, 4)
SECOND_FAMILIES = (3, 6)
FAMILIES_IN_ORDER = (*FIRST_FAMILIES, *SECOND_FAMILIES, 5, 10, 8, 1, 12, 9, 7)


class Stage(NamedTuple):
    """All that has been taught by some point."""

    times_tables: tuple[int, ...]
    families: tuple[int, ...]

    def holds(self, focus: Focus) -> bool:
        return {*focus.times_tables} <= {*self.times_tables} and {*focus.families} <= {
            *self.families
        }


STAGES = (
    Stage(FIRST_TABLES, FIRST_FAMILIES),
    Stage((*FIRST_TABLES, *SECOND_TABLES), (*FIRST_FAMILIES, *SECOND_FAMILIES)),
    Stage(TABLES_IN_ORDER, FAMILIES_IN_ORDER),
)

# The times tables that a child has been taught so far.
Taught = frozenset[int]
ALL_TAUGHT: Taught = frozenset(TABLES_IN_ORDER)


def taught_by(this_class: Collection[int], home_class: Collection[int] = ()) -> Taught:
    """A class that has not said goes by the child's home class, and failing that has had all."""
    return frozenset(this_class or home_class or ALL_TAUGHT)
