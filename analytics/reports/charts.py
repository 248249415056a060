"""The geometry of a weekly line chart, which `reports/parts/chart.html` draws."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.template import defaultfilters
from django.utils.translation import gettext as _

WIDTH, HEIGHT = 290, 124
LEFT, TOP, BOTTOM = 36, 12, 104


@dataclass(frozen=True)
class Series:
    name: str
    # One for each week; None where there is nothing to show.
    values: Sequence[float | None]


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    text: str


@dataclass(frozen=True)
class Line:
    name: str
    points: list[Point]

    @property
    def path(self) -> str:
        return " ".join(f"{point.x},{point.y}" for point in self.points)


@dataclass(frozen=True)
class Column:
    """One week's strip of the chart, which opens into that week's claims."""

    monday: date
    left: int
    middle: int
    width: int
    labelled: bool
    readings: list[tuple[str, str]]

    @property
    def description(self) -> str:
        week = _("Week of %(day)s") % {"day": defaultfilters.date(self.monday, "j M")}
        return ". ".join([week, *(f"{name}: {reading}" for name, reading in self.readings)])


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    columns: list[Column]
    ticks: list[Point]
    width: int = WIDTH
    height: int = HEIGHT


def weekly_chart(
    mondays: Sequence[date], series: Sequence[Series], unit: str = "", top: float | None = None
) -> Chart | None:
    """None when there is nothing to draw. With a `top`, an unused lower half is left off."""
    drawn = [one for one in series if any(value is not None for value in one.values)]
    if not drawn:
        return None
    values = [value for one in drawn for value in one.values if value is not None]
    ceiling = top or max(2 * math.ceil(max(values) / 2), 2)
    floor = top / 2 if top and min(values) >= top / 2 else 0
    width = (WIDTH - LEFT) // len(mondays)

    def point(x: int, value: float) -> Point:
        y = round(BOTTOM - (BOTTOM - TOP) * (value - floor) / (ceiling - floor))
        return Point(x, y, f"{round(value, 1):g}{unit}")

    points = [
        {
            week: point(LEFT + week * width + width // 2, value)
            for week, value in enumerate(one.values)
            if value is not None
        }
        for one in drawn
    ]
    lines = [Line(one.name, list(own.values())) for one, own in zip(drawn, points, strict=True)]
    columns = [
        Column(
            monday,
            left=LEFT + week * width,
            middle=LEFT + week * width + width // 2,
            width=width,
            labelled=(len(mondays) - 1 - week) % math.ceil(44 / width) == 0,
            readings=[
                (line.name, own[week].text)
                for line, own in zip(lines, points, strict=True)
                if week in own
            ],
        )
        for week, monday in enumerate(mondays)
    ]
    return Chart(
        lines, columns, [point(LEFT, tick) for tick in (floor, (floor + ceiling) / 2, ceiling)]
    )
