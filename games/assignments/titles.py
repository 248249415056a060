"""Naming assignments in a list, so that no two look the same."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games import catalogue
from games.models import Assignment

# By denominator.
FAMILIES = {
    2: gettext_lazy("Halves"),
    3: gettext_lazy("Thirds"),
    4: gettext_lazy("Quarters"),
    5: gettext_lazy("Fifths"),
    6: gettext_lazy("Sixths"),
    7: gettext_lazy("Sevenths"),
    8: gettext_lazy("Eighths"),
    9: gettext_lazy("Ninths"),
    10: gettext_lazy("Tenths"),
    12: gettext_lazy("Twelfths"),
    1: gettext_lazy("Whole numbers"),
}
TOLD_APART_BY = (
    *("title", "free_play", "listed", "rules_name"),
    *("focus_times_tables", "focus_families", "created_at"),
)


def family_name(denominator: int) -> str:
    return str(FAMILIES.get(denominator) or _("Fractions over %d") % denominator)


def told_apart(assignments: Iterable[Assignment]) -> dict[Assignment, str]:
    """Each one's title, in the same order. Those that share one also say how they differ."""
    listed = list(assignments)
    titles = {each.pk: each.shown_title for each in listed}
    labels = [titles[each.pk] for each in listed]
    # Years of assignments have few games and days between them, and wording each is slow.
    title_of = cache(game_title)
    zone, language = timezone.get_current_timezone(), get_language()
    details: list[Callable[[Assignment], str]] = [
        _use,
        lambda each: "" if (game := title_of(each.rules_name)) == titles[each.pk] else game,
        chosen_focus,
        lambda each: _set_on(each.created_at.astimezone(zone).date(), language),
    ]
    for detail in details:
        for alike in _alike(labels):
            words = {place: detail(listed[place]) for place in alike}
            for place, said in words.items() if len(set(words.values())) > 1 else ():
                labels[place] += f" · {said}" if said else ""
    for alike in _alike(labels):
        for number, place in enumerate(sorted(alike, key=lambda at: listed[at].pk), start=1):
            labels[place] += f" ({number})"
    return dict(zip(listed, labels, strict=True))


def game_title(rules_name: str) -> str:
    return str(catalogue.entries()[rules_name].title)


def chosen_focus(assignment: Assignment) -> str:
    tables = [_("%d times table") % number for number in assignment.focus_times_tables]
    families = [family_name(family) for family in assignment.focus_families]
    return ", ".join(tables + families)


def _alike(labels: list[str]) -> list[list[int]]:
    """The places of those that read the same."""
    by_label = defaultdict(list)
    for place, label in enumerate(labels):
        by_label[" ".join(label.casefold().split())].append(place)
    return [alike for alike in by_label.values() if len(alike) > 1]


def _use(assignment: Assignment) -> str:
    return "" if assignment.listed else _("in lessons")


@lru_cache(maxsize=2048)
def _set_on(day: datetime.date, language: str) -> str:
    return _("set %(day)s") % {"day": date(day, "j M")}
