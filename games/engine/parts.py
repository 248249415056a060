"""Small pieces of a board, drawn once and then remembered.

A move redraws the board for every seat, and most of each board has been drawn before. A part sees
only the values that it is given, and is remembered by them, so it can never show another seat's.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


def part(template: str, /, language: str | None = None, **values: Hashable) -> SafeString:
    """Pass `language` when drawing many, as finding it takes longer than finding the part."""
    return _draw(template, language or get_language(), **values)


@lru_cache(maxsize=8192, typed=True)
def _draw(template: str, language: str, /, **values: Hashable) -> SafeString:
    return mark_safe(render_to_string(template, values).strip())
