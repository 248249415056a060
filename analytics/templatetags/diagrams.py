"""Arrays of counters and cut circles, as SVG."""

from math import ceil, cos, sin, tau

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.templatetags.pictures import BLUE, GOLD, INK

register = template.Library()

# The room for one counter, and for the running totals beneath.
CELL = 26
FOOT = 22


@register.simple_tag
def array(number: int, group: int, plain: int | None = None) -> SafeString:
    """`number` counters in columns of `group`, counted up.

    Those after the first `plain`, or else those left over, are gold squares.
    """
    groups, left_over = divmod(number, group)
    plain = groups * group if plain is None else plain
    places = [(CELL * (n // group), CELL * (group - 1 - n % group)) for n in range(number)]
    shapes = [
        format_html_join(
            "",
            '<rect x="{}" y="{}" width="20" height="20" rx="{}" fill="{}" stroke="{}"/>',
            (
                (x + 3, y + 3, *((10, BLUE) if n < plain else (2, GOLD)), INK)
                for n, (x, y) in enumerate(places)
            ),
        ),
        format_html_join(
            "",
            '<text x="{}" y="{}">{}</text>',
            ((CELL * n + CELL // 2, CELL * group + 16, group * (n + 1)) for n in range(groups)),
        ),
    ]
    spoken = gettext("%(groups)d groups of %(group)d, with %(left_over)d left over")
    return format_html(
        '<svg class="array" viewBox="0 0 {} {}" role="img" aria-label="{}" font-size="13" '
        'font-weight="700" text-anchor="middle" fill="currentColor">{}{}</svg>',
        CELL * ceil(number / group),
        CELL * group + FOOT,
        spoken % {"groups": groups, "group": group, "left_over": left_over},
        *shapes,
    )


@register.simple_tag
def pie(parts: int) -> SafeString:
    """A circle cut into equal parts, with one of them shaded. It decorates a family's name."""
    turns = [tau * part / parts for part in range(parts)]
    edge = [f"{20 * sin(turn):.1f} {-20 * cos(turn):.1f}" for turn in turns]
    return format_html(
        '<svg class="pie" viewBox="-21 -21 42 42" aria-hidden="true" stroke="{}">'
        '<circle r="20" fill="#fff"/><path d="M0 0V-20A20 20 0 0 1 {}Z" fill="{}"/>'
        '<path d="{}"/></svg>',
        INK,
        edge[1],
        BLUE,
        "".join(f"M0 0L{point}" for point in edge),
    )
