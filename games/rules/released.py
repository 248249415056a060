"""Names that version 1 offered, kept for programs written against it. Cardinal uses none."""

import sys
from enum import StrEnum
from importlib import import_module
from types import ModuleType


class Kind(StrEnum):
    """The kinds of claim in version 1. Each is equal to the `name` of its `ClaimKind`."""

    CALL = "call"
    CHANGE_MATCH = "change_match"
    COMPLETION = "completion"
    MISSED_MATCH = "missed_match"

    STRING = "string"
    RUN = "run"
    ADDITION = "addition"
    PICK_UP = "pick_up"
    TOTAL = "total"
    CHALLENGE = "challenge"

    MISSING_FACTOR = "missing_factor"
    COMMON_FACTOR = "common_factor"
    MISSING_NUMERATOR = "missing_numerator"
    EQUIVALENT_OR_NOT = "equivalent_or_not"


def keep_modules(old_package: str, new_package: str, *names: str, **renamed: list[str]) -> None:
    """Let `old_package.name` still be imported, with what the modules that replace it hold."""
    moved = {name: [f"{new_package}.{name}"] for name in names} | renamed
    for name, replacements in moved.items():
        module = sys.modules[f"{old_package}.{name}"] = ModuleType(f"{old_package}.{name}")
        for replacement in replacements:
            found = vars(import_module(replacement))
            vars(module).update({key: found[key] for key in found if not key.startswith("_")})
        setattr(sys.modules[old_package], name, module)
