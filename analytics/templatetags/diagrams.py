"""Cut circles, as SVG."""

from math import cos, sin, tau

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.templatetags.pictures import BLUE, INK

register = template.Library()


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
