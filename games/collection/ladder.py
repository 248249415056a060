"""The bots that a child has beaten at each game, and those to beat next."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.models import Collection
from games.rules.protocol import BotLevel

NAMES = {BotLevel.EASY: _("Easy"), BotLevel.MEDIUM: _("Medium"), BotLevel.HARD: _("Hard")}


class Rung(NamedTuple):
    level: BotLevel
    name: str | Promise
    beaten: bool
    is_next: bool


def beaten(collection: Collection, rules_name: str) -> list[BotLevel]:
    """Beating one level stands for beating those below it."""
    levels, best = list(BotLevel), collection.bots_beaten.get(rules_name)
    return levels[: levels.index(best) + 1] if best else []


def next_level(collection: Collection, rules_name: str) -> BotLevel:
    """The strongest, once all are beaten."""
    levels = list(BotLevel)
    return levels[min(len(beaten(collection, rules_name)), len(levels) - 1)]


def rungs(collection: Collection, rules_name: str) -> list[Rung]:
    done = len(beaten(collection, rules_name))
    return [
        Rung(level, NAMES[level], beaten=place < done, is_next=place == done)
        for place, level in enumerate(BotLevel)
    ]
