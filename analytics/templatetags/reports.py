"""The small parts of the teacher's reports. A page has hundreds, so they are built in Python."""

import html
import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analytics.learning.fluency import AUTOMATIC_MS, IN_TIME_MS, Band
from analytics.learning.mastery import Level
from analytics.learning.misconceptions import Diagnosis
from analytics.learning.topics import TABLES_OVERALL, Topic
from analytics.models import Mark
from analytics.reports import wording
from analytics.reports.cells import Cell, Column, area_of
from analytics.reports.filters import Filters
from analytics.reports.findings import Finding
from analytics.reports.practice import Practice
from analytics.reports.strategies import strategy_for
from analytics.totals.tallies import Median, Tally
from classroom.models import SchoolClass, Student
from games.assignments.titles import game_title
from games.models import Game
from games.rules.verdicts import Misconception
from games.templatetags.cards import fraction

register = template.Library()
register.filter("topic_name", wording.topic_name)
register.filter("topic_phrase", wording.topic_phrase)
register.filter("topic_list", wording.topic_list)
register.filter("cause_name", wording.cause_name)
register.filter("cause_advice", wording.cause_advice)
register.filter("strategy", strategy_for)
register.filter(game_title)
register.filter("column_name", wording.column_name)


@register.filter
def stacked(text: object) -> SafeString:
    """Our own wording, with each 2/3 in it stacked, and each 5 × 8 kept on one line."""
    escaped = escape(str(text))
    unbroken = re.sub(r"(?<=\d) ([×÷+−]) (?=\d)", "\u00a0\\1\u00a0", escaped)
    return mark_safe(re.sub(r"(\d+)/(\d+)", lambda found: fraction(*found.groups()), unbroken))


@register.filter
def level_name(level: Level) -> str:
    return str(wording.LEVELS[level])


@register.filter
def level_badge(level: Level) -> SafeString:
    return format_html('<span class="level {}">{}</span>', level, level_name(level))


@register.filter
def diagnosis_name(found: Diagnosis) -> str:
    return wording.misconception_name(found.misconception, found.times_table)


@register.filter
def band_name(band: Band | None) -> str:
    return str(wording.BANDS[band]) if band else ""


@register.filter
def band_range(band: Band) -> str:
    limits = {"automatic": AUTOMATIC_MS // 1000, "in_time": IN_TIME_MS // 1000}
    return {
        Band.AUTOMATIC: _("up to %(automatic)d s"),
        Band.IN_TIME: _("%(automatic)d to %(in_time)d s"),
        Band.WORKING_IT_OUT: _("over %(in_time)d s"),
    }[band] % limits


@register.filter
def right_of(tally: Tally) -> str:
    return _("%(right)d of %(tried)d") % {"right": tally.right, "tried": tally.tried}


@register.filter
def seconds(median: Median | None) -> str:
    return _("%(seconds).1f s") % {"seconds": median.seconds} if median else ""


@register.filter
def milliseconds(time: int) -> str:
    return _("%(seconds).1f s") % {"seconds": (time + 50) // 100 / 10}


@register.filter
def replays_in(game: Game, school_class: SchoolClass) -> bool:
    """A game played in another class is that class's to replay, unless it has been deleted."""
    played_in = game.assignment.school_class
    return played_in == school_class or played_in.deleted


@register.filter
def patterns_fitted(mark: Mark) -> list[str]:
    """A missed match is left out: its pattern says no more than its outcome does."""
    fitted = set(map(Misconception, mark.patterns.split())) - {Misconception.AVOIDS_TABLE}
    return sorted(map(wording.misconception_name, fitted))


@register.simple_tag(takes_context=True)
def claims_url(context: Context, **asked: Any) -> str:
    """The claims behind a figure, within the page's filters and for the page's student."""
    asked = {"student": context.get("student"), **asked}
    values = {name: getattr(value, "pk", value) for name, value in asked.items() if value}
    address = address_of("claims", context["school_class"].pk)
    query = "&".join(filter(None, [urlencode(values), context["filters"].query]))
    return f"{address}?{query}"


@register.simple_tag(takes_context=True)
def week_url(context: Context, topic: Topic, monday: date) -> str:
    """A trend covers all play, so its weeks open without the page's filters."""
    with context.push(filters=Filters(monday, monday + timedelta(days=6))):
        return claims_url(context, topic=topic)


@register.simple_tag(takes_context=True)
def report_url(context: Context, about: Student | Topic | None = None) -> str:
    """The report on a student, a topic or the class, within the page's filters."""
    class_id = context["school_class"].pk
    if isinstance(about, Student):
        return student_url(context, "student_report", about)
    address = (
        address_of("topic_report", class_id, about)
        if about
        else address_of("class_report", class_id)
    )
    query = context["filters"].query
    return f"{address}?{query}" if query else address


@register.simple_tag(takes_context=True)
def student_url(context: Context, route: str, student: Student) -> str:
    """A page about one student as this page's class sees them, within the page's filters."""
    class_id = context["school_class"].pk
    seen_from = "" if student.school_class_id == class_id else f"class={class_id}"
    query = "&".join(filter(None, [seen_from, context["filters"].query]))
    address = address_of(route, student.pk)
    return f"{address}?{query}" if query else address


@register.simple_tag(takes_context=True)
def student_links(context: Context, group: Sequence[Student | Cell]) -> SafeString:
    links = ((report_url(context, one), one.display_name) for one in _students(group))
    return format_html_join(", ", '<a class="name" href="{}">{}</a>', links)


@register.simple_tag
def practice_url(who: Student | Sequence[Student | Cell], topic: Topic) -> str:
    return Practice.of([who] if isinstance(who, Student) else _students(who), [topic]).url


@register.simple_tag
def quick_check_url(student: Student, topic: Topic) -> str:
    return Practice.check([student], [topic]).url


@register.simple_tag(takes_context=True)
def held_by(context: Context, student: Student, area: Topic) -> list[Finding]:
    """The page's misconceptions that this student holds in this area."""
    return [one for one in context["findings"] if one.area == area and student in one.students]


@lru_cache(maxsize=1024)
def address_of(route: str, *args: object) -> str:
    return reverse(f"analytics:{route}", args=args)


@lru_cache(maxsize=1024)
def _topic_name(topic: Topic, language: str) -> str:
    return wording.topic_name(topic)


@cache
def _cell_words(language: str) -> tuple[dict[Level, str], str, str, str]:
    levels = {level: str(name) for level, name in wording.LEVELS.items()}
    spoken = _("%(name)s, %(topic)s: %(level)s, %(count)s")
    return levels, _("%(right)d of %(tried)d"), _("no tries"), spoken


def _students(group: Sequence[Student | Cell]) -> list[Student]:
    return [one.student if isinstance(one, Cell) else one for one in group]


@register.simple_tag(takes_context=True)
def heat_cells(context: Context, cells: Sequence[Cell]) -> SafeString:
    """One student's row of a heat map."""
    if not cells:
        return SafeString()
    student = cells[0].student
    address = html.escape(claims_url(context, student=student))
    language = get_language()
    levels, counted, untried, spoken = _cell_words(language)

    # Not `format_html`, which takes several times as long over a whole map.
    row = []
    for cell in cells:
        tally = cell.tally
        count = counted % {"right": tally.right, "tried": tally.tried} if tally.tried else ""
        label = spoken % {
            "name": student.display_name,
            "topic": _topic_name(cell.topic, language),
            "level": levels[cell.level],
            "count": count or untried,
        }
        topic, title = html.escape(cell.topic), ""
        if cell.why:
            label, count = f"{label}. {cell.why}", f"{count}*"
            title = f' title="{html.escape(cell.why)}"'
        row.append(
            f'<td><a class="cell {cell.level}" href="{address}&amp;topic={topic}"{title} '
            f'data-topic="{topic}" aria-label="{html.escape(label)}">{html.escape(count)}</a></td>'
        )
    return mark_safe("".join(row))


@register.simple_tag(takes_context=True)
def heat_total(context: Context, of: Cell | Column) -> SafeString:
    """The percentage right and the median time, for a row of a heat map or for a column."""
    tally = of.tally
    if not tally.tried:
        return SafeString('<td class="total"></td>')
    student = of.student if isinstance(of, Cell) else None
    return format_html(
        '<td class="total"><a href="{}">{}% <small>{}</small></a></td>',
        claims_url(context, student=student, topic=of.topic),
        tally.percent,
        seconds(tally.recall if area_of(of.topic) == TABLES_OVERALL else tally.answer),
    )
