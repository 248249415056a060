"""The files that a teacher can ask for, and the sheets that go into each."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.utils import timezone
from django.utils.functional import Promise
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics.background import jobs
from analytics.exports import log, one_child, report, sheets
from analytics.exports.sheets import Sheet
from analytics.models import Export
from analytics.reports.figures import figures_for, students_of
from analytics.reports.filters import Filters
from classroom import rolls
from classroom.models import Student


@dataclass(frozen=True)
class Contents:
    title: str | Promise
    description: str | Promise
    file_type: str
    has_log: bool


EVERYTHING = "everything"
CONTENTS = {
    EVERYTHING: Contents(
        _("Everything about this student"),
        _(
            "Their details, report, games, moves and claims, whatever the filters. "
            "For a parent’s request, or a move to another school."
        ),
        "xlsx",
        has_log=True,
    ),
    "report": Contents(
        _("The report"),
        _("Levels, counts, times, misconceptions and mistakes, each on its own sheet."),
        "xlsx",
        has_log=False,
    ),
    "report-and-log": Contents(
        _("The report and the log"),
        _("The same, with a sheet of every claim behind the figures."),
        "xlsx",
        has_log=True,
    ),
    "figures": Contents(
        _("The figures alone"),
        _("A row for each student and topic, for a mark book or another program."),
        "csv",
        has_log=False,
    ),
    "log": Contents(
        _("The log alone"),
        _("A row for each claim: the question, the answer, the verdict and the time."),
        "csv",
        has_log=True,
    ),
}


def students_in(export: Export) -> list[Student]:
    if export.student_id:
        return list(rolls.ever_in(export.school_class).filter(pk=export.student_id))
    return students_of(export.school_class)


def file_name(export: Export) -> str:
    subject = export.student.full_name if export.student else export.school_class.name
    simulated = gettext("simulated") if export.school_class.simulated else ""
    day = timezone.localdate(export.created_at)
    stem = slugify(f"{subject[:40]} {simulated} {export.contents} {day}", allow_unicode=True)
    return f"{stem}.{CONTENTS[export.contents].file_type}"


def write(
    export: Export,
    filters: Filters,
    file: IO[bytes],
    progress: jobs.OnProgress = jobs.unwatched,
    scratch: Path | None = None,
) -> None:
    students = students_in(export)
    if export.contents == "log":
        sheets.write_csv(log.claims(students, filters, progress), file)
    elif export.contents == "figures":
        everyone = figures_for(students, filters, by_fact=bool(export.student))
        sheets.write_csv(report.figures(everyone, by_fact=bool(export.student)), file)
    else:
        sheets.write_xlsx(_workbook(export, students, filters, progress), file, scratch)


def _workbook(
    export: Export, students: list[Student], filters: Filters, progress: jobs.OnProgress
) -> Iterator[Sheet]:
    everyone = figures_for(students, filters, by_fact=bool(export.student))
    yield from report.heat_maps(everyone)
    yield report.figures(everyone, by_fact=bool(export.student))
    yield report.misconceptions(everyone)
    yield report.mistakes(everyone)
    if CONTENTS[export.contents].has_log:
        yield log.claims(students, filters, progress)
    if export.contents == EVERYTHING:
        yield from one_child.sheets(students[0])
    yield report.about(export.school_class, filters)
