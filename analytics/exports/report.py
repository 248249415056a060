"""The reports as sheets. Every figure comes from the code that puts it on the screen."""

from collections.abc import Iterator, Sequence

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.exports.sheets import Cell, Sheet
from analytics.learning.topics import AREAS
from analytics.reports import cells
from analytics.reports.figures import Figures
from analytics.reports.filters import Filters
from analytics.reports.teaching import TEACHING
from analytics.reports.wording import (
    AVOIDANCE_ADVICE,
    BANDS,
    LEVELS,
    avoidance_name,
    cause_advice,
    cause_name,
    mistake_words,
    topic_name,
)
from analytics.totals.tallies import Timing
from classroom.models import SchoolClass, Student
from games import catalogue


def who_columns() -> dict[str, int]:
    return {_("Student"): 28, _("School id"): 14}


def who(student: Student) -> tuple[str, str]:
    name = student.full_name
    if student.school_class.simulated:
        name = _("%(name)s (simulated)") % {"name": name}
    return name, student.school_id


def about(school_class: SchoolClass, filters: Filters) -> Sheet:
    now = timezone.localtime().replace(tzinfo=None, microsecond=0)
    rows: list[tuple[str, Cell]] = [
        (_("Class"), school_class.name),
        (_("Exported"), now),
        (_("Time zone"), timezone.get_current_timezone_name()),
        (_("From"), filters.since or _("The first game")),
        (_("To"), filters.until or _("The latest game")),
        (_("Assignment"), filters.assignment.title if filters.assignment else _("All assignments")),
        (
            _("Game"),
            str(catalogue.entries()[filters.game].title) if filters.game else _("All games"),
        ),
        (_("Levels"), _("Levels and misconceptions are as of the export, whatever the filters.")),
        (_("Leavers"), _("A student who has left the class is as they stood when they left.")),
        (_("Counts"), _("Counts and times are of first tries made without help.")),
        (_("Right"), _("Right first time. The “right answers” of a goal include second tries.")),
    ]
    if school_class.simulated:
        rows.insert(1, (_("Simulated"), _("These students are simulated. None of them is real.")))
    return Sheet(_("About"), {_("About this file"): 18, "": 72}, rows)


def heat_maps(everyone: Sequence[Figures]) -> Iterator[Sheet]:
    for area in AREAS:
        among = cells.topics_in(area, everyone)
        columns = who_columns() | {capfirst(topic_name(topic)): 15 for topic in among}
        rows = [
            [*who(one.student), *(_level(cells.Cell(one, topic)) for topic in among)]
            for one in everyone
        ]
        yield Sheet(capfirst(topic_name(area)), columns, rows)


def figures(everyone: Sequence[Figures], *, by_fact: bool) -> Sheet:
    """A row for each student and topic, and with `by_fact` for each fact and value too."""
    columns = who_columns() | {
        _("Topic"): 20,
        _("Level"): 16,
        _("Known (%)"): 11,
        _("Known, at least (%)"): 11,
        _("Known, at most (%)"): 11,
        _("Right"): 9,
        _("Tried"): 9,
        _("Right (%)"): 9,
        _("Missed plays"): 9,
    }
    columns |= {_("%(timing)s (median s)") % {"timing": timing.label}: 16 for timing in Timing}
    columns |= {_("Speed of recall"): 15, _("Why this level"): 70}
    broad = [topic for area in AREAS for topic in (area, *cells.topics_in(area, everyone))]
    fine = [topic for area in AREAS for topic in cells.parts_of(area, everyone) if by_fact]
    rows = (_figures_row(cells.Cell(one, topic)) for one in everyone for topic in broad + fine)
    return Sheet(_("Figures"), columns, rows)


def misconceptions(everyone: Sequence[Figures]) -> Sheet:
    columns = who_columns() | {
        _("Misconception"): 42,
        _("Times table"): 12,
        _("Times seen"): 12,
        _("Last seen"): 12,
        _("What to teach"): 100,
    }
    rows = ((*who(one.student), *found) for one in everyone for found in _findings(one))
    return Sheet(_("Misconceptions"), columns, rows)


def mistakes(everyone: Sequence[Figures]) -> Sheet:
    rows = (
        (*who(one.student), str(mistake_words()[mistake]), count)
        for one in everyone
        for mistake, count in sorted(one.totals.mistakes.items(), key=lambda item: -item[1])
    )
    return Sheet(_("Mistakes"), who_columns() | {_("Mistake"): 42, _("First tries"): 12}, rows)


def _findings(one: Figures) -> Iterator[tuple[Cell, ...]]:
    """All that the student's report lists under Misconceptions."""
    for found in one.diagnoses:
        teaching, last_seen = TEACHING[found.misconception], timezone.localdate(found.last_seen)
        yield str(teaching.name), found.times_table, found.matches, last_seen, str(teaching.teach)
    for link in one.links:
        yield (
            cause_name(link.times_table),
            link.times_table,
            None,
            None,
            cause_advice(link.times_table),
        )
    for table in one.avoided_tables:
        yield avoidance_name(table), table, None, None, str(AVOIDANCE_ADVICE)


def _level(cell: cells.Cell) -> str:
    return _("Being recounted") if cell.figures.recounting else str(LEVELS[cell.level])


def _figures_row(cell: cells.Cell) -> list[Cell]:
    row: list[Cell] = [*who(cell.student), capfirst(topic_name(cell.topic)), _level(cell)]
    known, tally = cell.known, cell.tally
    row += [known.mean, known.low, known.high] if known else [None] * 3
    counts = (tally.right, tally.tried, tally.percent, tally.missed)
    row += [None if cell.figures.recounting else count for count in counts]
    row += [median.seconds if median else None for median in map(tally.median, Timing)]
    return [*row, str(BANDS[cell.band]) if cell.band else None, cell.why or None]
