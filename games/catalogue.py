"""The one list of games. docs/adding-a-game.md says what each package holds.

The packages are named and not imported, so that the settings and the learning model can read this
without loading Django.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from games.rules.meanings import Subject

if TYPE_CHECKING:
    from games.entry import Entry
    from games.rules.claims import ClaimKind
    from games.rules.protocol import AnyRules
    from games.rules.verdicts import OwnMistake

PACKAGES = [
    "games.factor_match",
    "games.equivalence",
    "games.quick_check",
    "games.tables_check",
]


@cache
def entries() -> dict[str, "Entry"]:
    """Each game by its name, in the order in which a teacher is offered them."""
    found = (import_module(f"{package}.entry").ENTRY for package in PACKAGES)
    return {entry.name: entry for entry in found}


def every_version() -> Iterator["AnyRules"]:
    for package in PACKAGES:
        yield from import_module(f"{package}.rules").VERSIONS


@cache
def rules(name: str, version: int) -> "AnyRules":
    """The rules that a stored game was dealt under, by which it goes on and is replayed."""
    for found in every_version():
        if (found.name, found.version) == (name, version):
            return found
    raise LookupError(f"This Cardinal does not have version {version} of the game {name!r}.")


@cache
def claim_kinds() -> dict[str, "ClaimKind[Any]"]:
    return {kind.name: kind for version in every_version() for kind in version.claim_kinds}


def own_mistakes() -> list["OwnMistake"]:
    return list(dict.fromkeys(each for version in every_version() for each in version.own_mistakes))


def for_practising(subject: Subject) -> "Entry":
    """The game that a report suggests for a weak times table, or a weak fraction family."""
    return next(entry for entry in entries().values() if entry.subject == subject)


def for_checking() -> "Entry":
    """The game that finds out most about a child, and that warms up a lesson."""
    return next(entry for entry in entries().values() if entry.asks_chosen_questions)
