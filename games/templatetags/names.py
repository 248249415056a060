from collections.abc import Iterable

from django import template
from django.utils.translation import get_language_bidi

register = template.Library()


@register.filter
def listed(names: Iterable[object]) -> str:
    """Joined by commas. On a right-to-left page each keeps the direction of its own script."""
    each = "\N{FIRST STRONG ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}" if get_language_bidi() else "{}"
    return ", ".join(map(each.format, names))
