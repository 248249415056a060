from collections import Counter

from django import template

from analytics.learning.levels import Level
from analytics.reports.cells import Column
from analytics.reports.wording import LEVELS

register = template.Library()


@register.inclusion_tag("analytics/lesson_summary/levels.html")
def level_bar(column: Column) -> dict[str, object]:
    return counts_bar(Counter(cell.level for cell in column.cells))


@register.inclusion_tag("analytics/lesson_summary/levels.html")
def counts_bar(counts: Counter[Level]) -> dict[str, object]:
    """One bar, divided as the children are among the levels."""
    parts, start = [], 0.0
    for level, name in LEVELS.items():
        if count := counts[level]:
            width = 100 * count / counts.total()
            parts.append({"level": level, "name": name, "count": count, "x": start, "width": width})
            start += width
    return {"parts": parts}
