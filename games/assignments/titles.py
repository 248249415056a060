"""Naming assignments in a list, so that no two look the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.translation import gettext as _

from games.assignments.forms import family_name
from games.models import Assignment


def told_apart(assignments: Iterable[Assignment]) -> dict[Assignment, str]:
    """Each one's title, in the same order. Those that share one also say how they differ."""
    labels = {each: each.title for each in assignments}
    details: list[Callable[[Assignment], str]] = [_use, _game, chosen_focus, _day_set]
    for detail in details:
        for alike in _alike(labels):
            words = {each: detail(each) for each in alike}
            if len(set(words.values())) > 1:
                labels |= {each: f"{labels[each]} · {said}" for each, said in words.items() if said}
    for alike in _alike(labels):
        for number, each in enumerate(sorted(alike, key=lambda each: each.pk), start=1):
            labels[each] += f" ({number})"
    return labels


def chosen_focus(assignment: Assignment) -> str:
    tables = [_("%d times table") % number for number in assignment.focus_times_tables]
    families = [family_name(family) for family in assignment.focus_families]
    return ", ".join(tables + families)


def _alike(labels: dict[Assignment, str]) -> list[list[Assignment]]:
    by_label = defaultdict(list)
    for assignment, label in labels.items():
        by_label[" ".join(label.casefold().split())].append(assignment)
    return [alike for alike in by_label.values() if len(alike) > 1]


def _use(assignment: Assignment) -> str:
    return "" if assignment.listed else _("in lessons")


def _game(assignment: Assignment) -> str:
    game = str(assignment.entry.title)
    return "" if game == assignment.title else game


def _day_set(assignment: Assignment) -> str:
    return _("set %(day)s") % {"day": date(timezone.localdate(assignment.created_at), "j M")}
