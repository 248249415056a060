"""The two dates that are compared."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import median_low
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from analytics.models import PastLevels
from analytics.reports.filters import day_field
from classroom.models import Student

TERM = timedelta(weeks=13)
# A first day of play gives few levels, so a comparison starts better from the end of that week.
FIRST_WEEK = timedelta(days=6)


class Period(NamedTuple):
    """Levels are taken at the end of each day."""

    since: date
    until: date


def first_fair_day(students: Sequence[Student], until: date) -> date | None:
    """The earliest day worth comparing with: soon after half of those who have played began."""
    before_play = PastLevels.objects.filter(student__in=students, since=date.min, until__lt=until)
    left_on = {one.pk: timezone.localdate(one.left_at) for one in students if one.left_at}
    first_days = [
        day
        for pk, day in before_play.values_list("student", "until")
        if day < left_on.get(pk, date.max)
    ]
    if not first_days:
        return None
    began = median_low(first_days)
    return began + FIRST_WEEK if began + FIRST_WEEK < until else began


class PeriodForm(forms.Form):
    since = day_field(_("From"))
    until = day_field(_("To"))

    def __init__(self, data: Mapping[str, Any], students: Sequence[Student]) -> None:
        """A date that is left out is filled in: to today, from a term before or when play began."""
        super().__init__(data)
        # Those who have all left, as an archived class has, have nothing to show after that.
        leavings = [one.left_at or timezone.now() for one in students]
        self._last_day = timezone.localdate(max(leavings, default=None))
        asked = self.cleaned_data if self.is_valid() else {}
        until = min(asked.get("until") or self._last_day, timezone.localdate())
        self.fair_day = first_fair_day(students, until)
        usual = max(until - TERM, self.fair_day or date.min)
        self.period = Period(min(asked.get("since") or usual, until), until)
        if self.is_valid():
            self.data = {name: day.isoformat() for name, day in self.period._asdict().items()}

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and since > timezone.localdate():
            self.add_error("since", _("That day is still to come. Choose an earlier one."))
        elif since and until and until < since:
            self.add_error("until", _("“To” is before “From”. Swap the two dates."))
