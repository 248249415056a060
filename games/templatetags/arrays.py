"""Arrays of counters, as SVG that needs no style sheet."""

from math import ceil

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from games.engine.parts import part
from games.engine.support import Support
from games.rules.splits import Split, best_split, nothing_known
from games.templatetags.pictures import BLUE, GOLD, INK

register = template.Library()

# The room for one counter, between the two parts, and for the running totals beneath.
CELL = 26
GAP = 12
FOOT = 22
# The corners of a counter.
ROUND, SQUARE = 10, 2
RED = "#c0262d"


@register.simple_tag
def fact_picture(support: Support | None, groups: int, size: int) -> SafeString:
    split = split_for(support, groups, size)
    return part("games/questions/fact_picture.html", get_language(), split=split)


def split_for(support: Support | None, groups: int, size: int) -> Split:
    """For the child whom `support` is about. A guide and a replay have none."""
    return support.split(groups, size) if support else best_split(groups, size, nothing_known)


@register.simple_tag
def split_array(split: Split) -> SafeString:
    """The first part as blue circles. The second is gold squares, or is crossed out."""
    if split.takes_away:
        return array(split.first * split.size, split.size, split.product, crossed_out=True)
    return array(split.product, split.size, split.first * split.size)


@register.simple_tag
def array(number: int, group: int, plain: int, *, crossed_out: bool = False) -> SafeString:
    """`number` counters in columns of `group`, counted up.

    The first `plain` are blue circles. The rest, and any that are left over, are gold squares.
    """
    groups, left_over = divmod(number, group)
    plain = min(plain, groups * group)
    columns, plain_columns = ceil(number / group), ceil(plain / group)

    def left(column: int) -> int:
        return CELL * column + (GAP if column >= plain_columns else 0)

    places = [(left(n // group) + 3, CELL * (group - 1 - n % group) + 3) for n in range(number)]
    rest = f'rx="{ROUND}" fill="#fff"' if crossed_out else f'rx="{SQUARE}" fill="{GOLD}"'
    looks = [f'rx="{ROUND}" fill="{BLUE}"'] * plain + [rest] * (number - plain)
    counters = (
        f'<rect x="{x}" y="{y}" width="20" height="20" {look} stroke="{INK}"/>'
        for (x, y), look in zip(places, looks, strict=True)
    )
    crosses = (
        f'<path d="M{x} {y}l20 20m0-20l-20 20" stroke="{RED}" stroke-width="3"/>'
        for x, y in places[plain:]
        if crossed_out
    )
    totals = (
        f'<text x="{left(n) + CELL // 2}" y="{CELL * group + 16}">{group * (n + 1)}</text>'
        for n in range(groups)
    )
    if crossed_out:
        spoken = gettext("%(groups)d groups of %(group)d, with %(gone)d of the groups crossed out")
    elif left_over:
        spoken = gettext("%(groups)d groups of %(group)d, with %(left_over)d left over")
    else:
        spoken = gettext("%(groups)d groups of %(group)d")
    return format_html(
        '<svg class="array" viewBox="0 0 {} {}" role="img" aria-label="{}" font-size="13" '
        'font-weight="700" text-anchor="middle" fill="currentColor">{}</svg>',
        left(columns - 1) + CELL,
        CELL * group + FOOT,
        spoken
        % {
            "groups": groups,
            "group": group,
            "left_over": left_over,
            "gone": groups - plain_columns,
        },
        # Numbers and our own colours, and escaping each would take longer than the rest of a move.
        mark_safe("".join([*counters, *crosses, *totals])),
    )
