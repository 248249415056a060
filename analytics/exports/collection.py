"""A child's collection, for the export of all their data."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from analytics.exports.log import on_the_clock
from analytics.exports.sheets import Cell
from classroom.models import Student
from games import catalogue
from games.collection import counting, ladder
from games.collection.prizes import PRIZES
from games.rules.meanings import Pair


def rows(student: Student) -> list[tuple[str, Cell]]:
    collection = counting.count_all(student)
    earnings = collection.earnings
    in_use = filter(None, [collection.badge, collection.back, collection.felt])
    last_at = earnings.last_answer_at
    beaten = (
        f"{catalogue.entries()[name].title}: {ladder.NAMES[level]}"
        for name, level in collection.bots_beaten.items()
    )
    return [
        (_("Feathers"), earnings.feathers),
        (_("Minutes of effort"), int(earnings.seconds // 60)),
        (_("Facts put right"), earnings.facts_put_right),
        (_("Times they beat their best day"), earnings.best_days),
        (_("Right answers on their best day"), earnings.best_so_far),
        (_("Last answer counted"), on_the_clock(last_at) if last_at else None),
        (_("Facts in their grid"), _facts(earnings.facts)),
        (_("Facts still to put right"), _facts(earnings.missed)),
        (_("Bots beaten"), ", ".join(beaten)),
        (_("Prizes"), _names(collection.prizes)),
        (_("Prizes in use"), _names(in_use)),
        (_("Sounds"), _("Off") if collection.muted else _("On")),
    ]


def _facts(facts: set[Pair]) -> str:
    return ", ".join(f"{one} × {other}" for one, other in sorted(facts))


def _names(keys: Iterable[str]) -> str:
    return ", ".join(str(PRIZES[key].name) for key in keys)
