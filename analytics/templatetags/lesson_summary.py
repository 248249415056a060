from django import template

from analytics.reports.cells import Column
from analytics.reports.wording import LEVELS

register = template.Library()


@register.inclusion_tag("analytics/lesson_summary/levels.html")
def level_bar(column: Column) -> dict[str, object]:
    """One bar, divided as the children are among the levels."""
    parts, start = [], 0.0
    for level, name in LEVELS.items():
        if count := len(column.at(level)):
            width = 100 * count / len(column.cells)
            parts.append({"level": level, "name": name, "count": count, "x": start, "width": width})
            start += width
    return {"parts": parts}
