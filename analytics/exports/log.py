"""The raw log as a sheet, read a page at a time so that its size does not matter."""

from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.background.jobs import OnProgress
from analytics.exports.report import who, who_columns
from analytics.exports.sheets import Cell, Sheet
from analytics.reports.filters import Filters
from classroom import rolls
from classroom.models import Student
from games.models import Claim
from games.right_answers import RIGHT_ANSWER
from games.voided import NOT_VOID

ROWS_A_PAGE = 500


def claims_of(students: Sequence[Student], filters: Filters) -> QuerySet[Claim]:
    return Claim.objects.filter(
        filters.condition("created_at"), rolls.in_sight(students, "created_at")
    )


def claims(students: Sequence[Student], filters: Filters, progress: OnProgress) -> Sheet:
    """Each student's claims in turn, in the order in which they were made."""
    # Each heading, its width and its source. JSON is copied as text, without being parsed.
    columns: list[tuple[str, int, Any]] = [
        (_("Time"), 19, "created_at"),
        (_("Voided"), 8, ExpressionWrapper(~NOT_VOID, BooleanField())),
        (_("Assignment"), 26, "game__assignment__title"),
        (_("Game"), 14, "game__rules_name"),
        (_("Game number"), 9, "game"),
        (_("Move"), 7, "move__sequence"),
        (_("Kind"), 18, "kind"),
        (_("Question"), 24, "question"),
        (_("Answer"), 14, "answer"),
        (_("Expected"), 14, "expected"),
        (_("Mistake"), 16, "mistake"),
        (_("Counted as"), 14, "mark__outcome"),
        (_("Counted towards"), 30, "mark__topics"),
        (_("Times table"), 7, "times_table"),
        (_("Fraction family"), 9, "family"),
        (_("Try"), 6, "try_number"),
        (_("Help"), 8, "help"),
        (_("Finding (ms)"), 10, "find_ms"),
        (_("Answering (ms)"), 11, "answer_ms"),
        (_("Hand"), 30, Cast("hand", TextField())),
        (_("Open plays"), 30, Cast("open_plays", TextField())),
        (_("Detail"), 50, Cast("detail", TextField())),
        (_("Right answer"), 9, ExpressionWrapper(RIGHT_ANSWER, BooleanField())),
        (_("In company"), 10, "in_company"),
    ]
    headings = who_columns() | {heading: width for heading, width, _source in columns}
    sources = [source for *_rest, source in columns]
    return Sheet(_("Log"), headings, _rows(students, filters, sources, progress))


def _rows(
    students: Sequence[Student], filters: Filters, sources: list[Any], progress: OnProgress
) -> Iterator[Sequence[Cell]]:
    done, total = 0, claims_of(students, filters).count()
    zone, yes, no = timezone.get_current_timezone(), _("Yes"), _("No")
    outcome, about = sources.index("mark__outcome"), sources.index("mark__topics")
    company = sources.index("in_company")
    right = company - 1
    for student in students:
        named = who(student)
        for found in in_pages(claims_of([student], filters), sources):
            done += 1
            progress(done, total)
            row = list(found)
            at, voided = row[:2]
            row[:2] = on_the_clock(at, zone), yes if voided else no
            # A voided game's marks linger until its players have been recounted.
            counted = row[outcome] and not voided
            row[outcome], row[about] = (row[outcome], row[about].strip()) if counted else ("", "")
            row[right] = yes if row[right] and not voided else no
            row[company] = yes if row[company] else no
            yield (*named, *row)


def in_pages(rows: QuerySet[Any], sources: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """No query stays open between pages, so none keeps SQLite from emptying its own log."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_A_PAGE):
        page = rows.model.objects.filter(pk__in=ids[start : start + ROWS_A_PAGE])
        yield from page.order_by("pk").values_list(*sources)


def on_the_clock(moment: datetime, zone: tzinfo | None = None) -> datetime:
    """The time on the school's clock. A spreadsheet has no place for a time zone."""
    local = moment.astimezone(zone or timezone.get_current_timezone())
    return local.replace(tzinfo=None, microsecond=0)
