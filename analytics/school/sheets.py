"""The school view as a workbook."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.exports.report import who, who_columns
from analytics.exports.sheets import Cell, Sheet
from analytics.learning.topics import Topic
from analytics.reports.wording import LEVELS, topic_name
from analytics.school.overview import LATELY, Overview, Row


def sheets(overview: Overview) -> Iterator[Sheet]:
    among = [topic for area, parts in overview.areas for topic in (area, *parts)]
    names = {topic: capfirst(topic_name(topic)) for topic in among}
    groups = [(_("School"), overview.school)]
    for year, classes in overview.years:
        groups += [(_("Year"), year), *((_("Class"), row) for row in classes)]
    groups += [(_("Set"), row) for row in overview.sets]
    group_columns = {_("Name"): 24, _("Kind"): 9, _("Students"): 10}

    yield Sheet(
        _("Levels"),
        group_columns | {_("Topic"): 20} | {str(name): 12 for name in LEVELS.values()},
        (
            [row.name, kind, len(row.members), names[topic], *_counts(row, topic)]
            for kind, row in groups
            for topic in among
        ),
    )
    yield Sheet(
        _("Playing"),
        group_columns | {_("Played lately"): 10, _("Answers lately"): 10, _("Last played"): 12},
        (
            [row.name, kind, len(row.members), row.playing, row.answers, row.last_played]
            for kind, row in groups
        ),
    )
    yield Sheet(
        _("Without practice"),
        who_columns() | {_("Class"): 18, _("Needs help with"): 60, _("Last played"): 12},
        (
            [
                *who(one.student),
                one.student.school_class.name,
                ", ".join(map(topic_name, one.topics)),
                one.last_played,
            ]
            for one in overview.unpractised
        ),
    )
    yield Sheet(
        _("Students"),
        who_columns() | {_("Class"): 18} | dict.fromkeys(names.values(), 15),
        (
            [*who(one.student), one.student.school_class.name]
            + [str(LEVELS[one.today.on(topic).level]) for topic in among]
            for one in overview.school.members
        ),
    )
    about: list[tuple[str, Cell]] = [
        (_("Levels as of"), overview.today),
        (_("Lately"), _("In the last %(days)d days.") % {"days": LATELY.days}),
        (_("Sets"), _("A student in a set counts once in their year, and once in the school.")),
        (_("Being recounted"), overview.recounting),
    ]
    if overview.roll.simulated:
        about.append((_("Simulated"), _("These students are simulated. None of them is real.")))
    yield Sheet(_("About"), {_("About this file"): 18, "": 72}, about)


def _counts(row: Row, topic: Topic) -> list[int]:
    levels = row.levels(topic)
    return [levels.get(level, 0) for level in LEVELS]
