"""Narrowing counts, times and mistakes by dates, assignment and game. Levels are never narrowed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from classroom.classes import choices
from classroom.models import School, SchoolClass
from games import catalogue
from games.assignments.titles import TOLD_APART_BY, told_apart
from games.models import Assignment


@dataclass(frozen=True)
class Filters:
    # Both days are included, in the school's time zone.
    since: date | None = None
    until: date | None = None
    assignment: Assignment | None = None
    # The name of a game's rules.
    game: str = ""

    def __bool__(self) -> bool:
        return bool(self.since or self.until or self.assignment or self.game)

    @cached_property
    def query(self) -> str:
        """These filters as the query string that `FilterForm` reads."""
        assignment = self.assignment and self.assignment.pk
        values = {
            "since": self.since,
            "until": self.until,
            "assignment": assignment,
            "game": self.game,
        }
        return urlencode({name: value for name, value in values.items() if value})

    def condition(self, when: str = "at") -> Q:
        """For marks; or for claims, with `when="created_at"`."""
        wanted: dict[str, object] = {}
        if self.since or self.until:
            zone = ZoneInfo(School.load().time_zone)
        if self.since:
            wanted[f"{when}__gte"] = datetime.combine(self.since, time.min, zone)
        if self.until:
            wanted[f"{when}__lt"] = datetime.combine(self.until + timedelta(days=1), time.min, zone)
        if self.assignment:
            wanted["game__assignment"] = self.assignment
        if self.game:
            wanted["game__rules_name"] = self.game
        return Q(**wanted)


def day_field(label: Any) -> forms.DateField:
    message = _("Enter a date between the years 2000 and 2999.")
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[
            MinValueValidator(date(2000, 1, 1), message),
            MaxValueValidator(date(2999, 12, 31), message),
        ],
    )


class FilterForm(forms.Form):
    since = day_field(_("From"))
    until = day_field(_("To"))
    assignment = forms.ModelChoiceField(
        Assignment.objects.none(),
        label=_("Assignment"),
        required=False,
        empty_label=_("All assignments"),
        error_messages={"invalid_choice": _("This class has no such assignment.")},
    )
    game = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=lambda: [
            ("", _("All games")),
            *((name, entry.title) for name, entry in catalogue.entries().items()),
        ],
        error_messages={"invalid_choice": _("There is no such game.")},
    )

    def __init__(self, data: Mapping[str, Any], school_class: SchoolClass) -> None:
        super().__init__(data)
        field = self.fields["assignment"]
        assert isinstance(field, forms.ModelChoiceField)
        self._assignment_field = field
        self._set_work = Assignment.objects.filter(school_class=school_class, free_play=False)
        field.queryset = self._set_work

    def list_assignments(self) -> None:
        self._offer(self._set_work.only(*TOLD_APART_BY))

    def list_assignments_when_seen(self, address: str) -> None:
        """Years of assignments are slow to list, and most readers never open the filters."""
        self.is_valid()
        self._offer(filter(None, [self.cleaned_data.get("assignment")]))
        self._assignment_field.widget.attrs |= {"hx-get": address, "hx-trigger": "intersect"}

    def _offer(self, assignments: Iterable[Assignment]) -> None:
        choices.offer(self._assignment_field, list(told_apart(assignments).items()))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("“To” is before “From”. Swap the two dates."))

    @property
    def filters(self) -> Filters:
        """What was asked for; or no filters at all when the form has errors to show."""
        return Filters(**self.cleaned_data) if self.is_valid() else Filters()
