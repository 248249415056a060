"""Rows and sums of fractions, drawn the same way on every page."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language_bidi

from games.templatetags.cards import fraction

register = template.Library()

# As the rules hold them, or as lists when read back from the log.
Parts = Iterable[Sequence[int] | int]


@register.filter
def stacked(parts: Parts, between: str = ", ") -> SafeString:
    """Fractions, stacked, and whole numbers: `{{ parts|stacked:" + " }}`."""
    shown = ((part if isinstance(part, int) else fraction(*part),) for part in parts)
    row = format_html_join(between, "{}", shown)
    # A sentence that runs from the right would lay the fractions out backwards.
    return format_html('<span class="maths">{}</span>', row) if get_language_bidi() else row
