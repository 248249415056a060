"""The small parts of the school view and of progress. A page has hundreds."""

import html
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.learning.levels import Level
from analytics.learning.topics import Topic
from analytics.progress import wording
from analytics.progress.changes import TopicChange
from analytics.reports.wording import LEVELS, column_name
from analytics.school.overview import Row, Unpractised
from analytics.templatetags.reports import address_of
from classroom.models import SchoolClass, Student

# A cell stands out when this share of its children need help, and at least this many.
MANY, SEVERAL = 0.2, 3

register = template.Library()
register.filter("verdict", wording.verdict)


@register.simple_tag
def school_cells(row: Row, among: Sequence[Topic]) -> SafeString:
    """How many need help with each topic, above a bar of all the levels."""
    names = {level: html.escape(str(name)) for level, name in LEVELS.items()}
    size, untaught, cells = len(row.members), html.escape(_("not taught")), []
    # Not `format_html`, which takes several times as long over a whole school.
    for topic in among:
        counts = row.levels(topic)
        needing = counts.get(Level.NEEDS_HELP, 0)
        label = ". ".join(
            f"{names[level]}: {counts[level]}" for level in names if counts.get(level)
        )
        shown = str(needing) if counts[Level.NOT_ENOUGH_YET] < size else "·"
        tone = "many" if needing >= max(MANY * size, SEVERAL) else "some" if needing else "none"
        if topic in row.untaught:
            shown, tone = f"{needing or ''}<small>{untaught}</small>", "none"
        body = (
            f'<span class="mix {tone}" role="img" aria-label="{label or shown}" title="{label}">'
            f"{shown}{_bar(counts, size)}</span>"
        )
        if row.school_class:
            body = f'<a href="{address_of("topic_report", row.school_class.pk, topic)}">{body}</a>'
        cells.append(f"<td>{body}</td>")
    return mark_safe("".join(cells))


def _bar(counts: Mapping[Level, int], size: int) -> str:
    parts, start = [], 0
    for level in (Level.NEEDS_HELP, Level.DEVELOPING, Level.SECURE):
        if count := counts.get(level):
            parts.append(f'<rect class="{level}" x="{start}" width="{count}" height="1"/>')
            start += count
    return f'<svg viewBox="0 0 {size or 1} 1" preserveAspectRatio="none">{"".join(parts)}</svg>'


@register.simple_tag(takes_context=True)
def progress_url(context: Context, about: Student | SchoolClass) -> str:
    """The same two dates, for a student as this page's class sees them, or for a class."""
    query = context["period"]._asdict()
    if isinstance(about, SchoolClass):
        return f"{address_of('class_progress', about.pk)}?{urlencode(query)}"
    if about.away_from_home:
        query["class"] = about.seen_from
    return f"{address_of('student_progress', about.pk)}?{urlencode(query)}"


@register.filter
def students(number: int) -> str:
    return ngettext("%(number)d student", "%(number)d students", number) % {"number": number}


@register.simple_tag
def unpractised_student(one: Unpractised) -> SafeString:
    in_sets = ((_("in %(set)s") % {"set": each.name},) for each in one.sets)
    return format_html(
        '<li><a href="{}">{}</a> <span>{}{}</span></li>',
        address_of("student_report", one.student.pk),
        one.student.full_name,
        ", ".join(map(column_name, one.topics)),
        format_html_join("", ' <span class="badge info">{}</span>', in_sets),
    )


@register.simple_tag
def moved(change: TopicChange) -> SafeString:
    levels = {"then": LEVELS[change.then.level], "now": LEVELS[change.now.level]}
    return format_html(
        '<span class="level {0}" title="{2}">{1}<span class="visually-hidden">{2}</span></span> ',
        change.now.level,
        column_name(change.topic),
        _("From “%(then)s” to “%(now)s”") % levels,
    )
