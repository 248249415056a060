"""A comparison as a workbook."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.exports.report import who, who_columns
from analytics.exports.sheets import Cell, Sheet
from analytics.progress.changes import Comparison, GroupChange, StudentChange
from analytics.progress.period import Period
from analytics.progress.wording import CAUTION, HOW_COMPARED, verdict
from analytics.reports.wording import LEVELS, topic_name


def sheets(comparison: Comparison, period: Period, subject: str) -> Iterator[Sheet]:
    groups = [group for whole, parts in comparison.areas for group in (whole, *parts)]
    headings = [
        _("Students compared"),
        _("Known then (%)"),
        _("Known now (%)"),
        _("Give or take"),
        _("Moved up"),
        _("Moved down"),
        *(_("%(level)s then") % {"level": name} for name in LEVELS.values()),
        *(_("%(level)s now") % {"level": name} for name in LEVELS.values()),
    ]
    yield Sheet(_("Topics"), {_("Topic"): 20} | dict.fromkeys(headings, 12), map(_topic, groups))

    columns = who_columns() | {
        _("Topic"): 20,
        _("Level then"): 16,
        _("Level now"): 16,
        _("Known then (%)"): 11,
        _("Known now (%)"): 11,
        _("Answers between"): 11,
        _("Change"): 22,
    }
    rows = (_student(one, group) for one in comparison.everyone for group in groups)
    yield Sheet(_("Students"), columns, rows)

    about: list[tuple[str, Cell]] = [
        (_("Progress of"), subject),
        (_("Then"), period.since),
        (_("Now"), period.until),
        (_("Method"), str(HOW_COMPARED)),
        (_("Cause"), str(CAUTION)),
        *((_("Being recounted"), who(student)[0]) for student in comparison.recounting),
    ]
    yield Sheet(_("About"), {_("About this file"): 18, "": 72}, about)


def _topic(group: GroupChange) -> list[Cell]:
    row: list[Cell] = [capfirst(topic_name(group.topic))]
    if average := group.summary:
        row += [average.students, average.before, average.now, average.give_or_take]
    else:
        row += [0, None, None, None]
    counts = [day[level] for day in (group.then, group.now) for level in LEVELS]
    return [*row, group.rose, group.fell, *counts]


def _student(one: StudentChange, group: GroupChange) -> list[Cell]:
    change = one.on(group.topic)
    days = change.then, change.now
    return [
        *who(one.student),
        capfirst(topic_name(group.topic)),
        *(str(LEVELS[day.level]) for day in days),
        *(day.mean if day.has_level else None for day in days),
        change.answers,
        verdict(change),
    ]
