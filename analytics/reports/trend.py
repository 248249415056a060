"""Week by week, from the stored points. The dates choose the weeks; other filters do not apply."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.learning.topics import AREAS, Topic
from analytics.models import Week
from analytics.reports.charts import Chart, Series, weekly_chart
from analytics.reports.figures import Figures
from analytics.reports.filters import Filters
from analytics.totals.batch import monday_of
from analytics.totals.running import WeekPoint
from analytics.totals.tallies import Tally, Timing
from classroom.models import Student

USUAL_WEEKS = 12
MOST_WEEKS = 52
# A week with fewer tries than this would swing the line and mean nothing.
FEWEST_TRIES = 5


@dataclass(frozen=True)
class Trend:
    accuracy: Chart | None
    speed: Chart | None


def trends_for(everyone: Sequence[Figures], filters: Filters) -> dict[Topic, Trend]:
    """By area. There are no charts until there are two weeks to compare."""
    latest = {
        figures.student.pk: point
        for figures in everyone
        if (point := figures.progress.latest_week())
    }
    last = max((point.monday for point in latest.values()), default=timezone.localdate())
    last = monday_of(min(filters.until or last, last))
    first = last - timedelta(weeks=(MOST_WEEKS if filters.since else USUAL_WEEKS) - 1)
    first = max(first, monday_of(filters.since or first))

    ended = Week.objects.filter(student__in=list(latest), until__gt=first, monday__lte=last)
    decode = msgspec.json.Decoder(WeekPoint).decode
    points = [
        (decode(point), until)
        for student_id, point, until in ended.values_list("student", "point", "until")
        # The figures of a student who has left end with the week in which they last played here.
        if until <= latest[student_id].monday
    ]
    points += [
        (point, _in_class_until(figures.student))
        for figures in everyone
        if (point := latest.get(figures.student.pk)) and point.monday <= last
    ]
    return {area: _trend(area, points, first, last) for area in AREAS}


def _in_class_until(student: Student) -> date:
    """A leaver's last estimate counts towards the class's line up to the week when they left."""
    return timezone.localdate(student.left_at) + timedelta(days=1) if student.left_at else date.max


def _trend(area: Topic, points: list[tuple[WeekPoint, date]], first: date, last: date) -> Trend:
    played = defaultdict(list)
    for point, _until in points:
        if area in point.tallies and point.monday >= first:
            played[point.monday].append(point.tallies[area])
    if len(played) < 2:
        return Trend(None, None)
    start = min(played)
    mondays = [start + timedelta(weeks=week) for week in range((last - start).days // 7 + 1)]
    tallies = [Tally.of(played[monday]) for monday in mondays]

    def known(monday: date) -> float | None:
        # A child's estimate stands through weeks in which they did not play.
        shares = [
            point.known[area]
            for point, until in points
            if point.monday <= monday < until and area in point.known
        ]
        return min(round(100 * fmean(shares)), 99) if shares else None

    def seconds(timing: Timing) -> Series:
        medians = [tally.median(timing) for tally in tallies]
        values = [m.seconds if m and m.answers >= FEWEST_TRIES else None for m in medians]
        return Series(str(timing.label), values)

    right = [tally.percent if tally.tried >= FEWEST_TRIES else None for tally in tallies]
    accuracy = [Series(_("Known"), [*map(known, mondays)]), Series(_("Right first time"), right)]
    return Trend(
        weekly_chart(mondays, accuracy, "%", top=100),
        weekly_chart(mondays, [*map(seconds, Timing)], _(" s")),
    )
