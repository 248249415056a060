"""Arrays of counters, as SVG that needs no style sheet."""

from math import ceil

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.templatetags.pictures import BLUE, GOLD, INK

register = template.Library()

# The room for one counter, between the two parts, and for the running totals beneath.
CELL = 26
GAP = 12
FOOT = 22
EASY_TABLES = (2, 5, 10)


@register.simple_tag
def easy_parts(groups: int, group: int) -> list[tuple[int, int]]:
    """7 groups of 8 as 5 and 2 of them, each with what it makes. An easy number stays whole."""
    easy = max((table for table in EASY_TABLES if table <= groups), default=groups)
    return [(part, part * group) for part in (easy, groups - easy) if part]


@register.simple_tag
def array(number: int, group: int, plain: int | None = None) -> SafeString:
    """`number` counters in columns of `group`, counted up.

    The first `plain` are blue circles: by default, the nearest 2, 5 or 10 columns. The rest, and
    any that are left over, are gold squares.
    """
    groups, left_over = divmod(number, group)
    if plain is None:
        plain = easy_parts(groups, group)[0][1] if groups else 0
    plain = min(plain, groups * group)
    columns, plain_columns = ceil(number / group), ceil(plain / group)

    def left(column: int) -> int:
        return CELL * column + (GAP if column >= plain_columns else 0)

    counters = (
        (left(n // group) + 3, CELL * (group - 1 - n % group) + 3)
        + ((10, BLUE, INK) if n < plain else (2, GOLD, INK))
        for n in range(number)
    )
    totals = ((left(n) + CELL // 2, CELL * group + 16, group * (n + 1)) for n in range(groups))
    if left_over:
        spoken = gettext("%(groups)d groups of %(group)d, with %(left_over)d left over")
    else:
        spoken = gettext("%(groups)d groups of %(group)d")
    return format_html(
        '<svg class="array" viewBox="0 0 {} {}" role="img" aria-label="{}" font-size="13" '
        'font-weight="700" text-anchor="middle" fill="currentColor">{}{}</svg>',
        left(columns - 1) + CELL,
        CELL * group + FOOT,
        spoken % {"groups": groups, "group": group, "left_over": left_over},
        format_html_join(
            "",
            '<rect x="{}" y="{}" width="20" height="20" rx="{}" fill="{}" stroke="{}"/>',
            counters,
        ),
        format_html_join("", '<text x="{}" y="{}">{}</text>', totals),
    )
