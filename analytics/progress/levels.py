"""Any students' levels on any day, in a few queries however many there are."""

from collections.abc import Sequence
from datetime import date, datetime

from django.utils import timezone

from analytics.models import PastLevels, Record
from analytics.reports.figures import figures_for
from analytics.totals.day_levels import BEFORE_ANY_PLAY, DayLevels, end_of, levels_at, unpack
from analytics.totals.running import VERSION
from classroom.models import Student


def levels_on(students: Sequence[Student], day: date) -> dict[int, DayLevels]:
    """By student, at the end of the day, or when they left the class if that was sooner.

    Those who are being recounted are left out.
    """
    zone = timezone.get_current_timezone()
    at = min(end_of(day, zone), timezone.now())
    left = [one for one in students if one.left_at and one.left_at <= at]
    found = _levels_of({one.pk for one in students} - {one.pk for one in left}, at)
    for figures in figures_for(left):
        if not figures.recounting:
            found[figures.student.pk] = levels_at(figures.progress, figures.at, zone)
    return found


def _levels_of(ids: set[int], at: datetime) -> dict[int, DayLevels]:
    zone, day, today = timezone.get_current_timezone(), timezone.localdate(at), timezone.localdate()
    found = dict.fromkeys(ids, BEFORE_ANY_PLAY)
    unknown = set()
    records = Record.objects.values_list("pk", "version", "complete", "levels_on", "levels")
    for pk, version, complete, kept_for, levels in records.filter(pk__in=ids):
        if version != VERSION or not complete:
            del found[pk]
        elif levels and kept_for == day == today:
            found[pk] = unpack(levels)
        else:
            unknown.add(pk)

    past = PastLevels.objects.filter(student__in=unknown, since__lte=day, until__gt=day)
    for pk, levels in past.values_list("student", "levels"):
        found[pk] = unpack(levels)
        unknown.discard(pk)

    # The rest have not played since that day, so their running totals still tell of it.
    for record in Record.objects.filter(pk__in=unknown):
        if record.current:
            found[record.pk] = levels_at(record.unpack(), at, zone)
        else:
            del found[record.pk]
    return found
