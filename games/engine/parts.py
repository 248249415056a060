"""Pieces of a board, drawn by their templates once and then remembered.

A move redraws the board for every seat, and nearly all of each has been drawn before. A part sees
only the values that it is given, and is remembered by them, so it can never show another seat's.
"""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

MOST_REMEMBERED = 4096
# No template and no name has this character.
_GAP = "\0"


def draw(template: str, context: Mapping[str, object]) -> SafeString:
    """Afresh, for what is seldom shown or is never the same twice."""
    drawn = render_to_string("games/play/unlocalized.html", {**context, "template": template})
    return SafeString(drawn.strip())


@lru_cache(maxsize=MOST_REMEMBERED, typed=True)
def part(template: str, language: str, /, **values: Hashable) -> SafeString:
    with translation.override(language):
        return draw(template, values)


def filled(
    template: str, language: str, blanks: Mapping[str, Hashable], /, **values: Hashable
) -> SafeString:
    """A part with `blanks`, which its template may print but not test or filter.

    They are escaped and put in afterwards, so one drawing serves for every name and number.
    """
    text = [*_with_gaps(template, language, tuple(blanks), **values)]
    for place in range(1, len(text), 2):
        value = blanks[text[place]]
        text[place] = value if type(value) is SafeString else _escaped(value)
    return SafeString("".join(text))


@lru_cache(maxsize=MOST_REMEMBERED, typed=True)
def _escaped(value: Hashable) -> str:
    return escape(str(value))


@lru_cache(maxsize=MOST_REMEMBERED, typed=True)
def _with_gaps(
    template: str, language: str, blanks: tuple[str, ...], /, **values: Hashable
) -> tuple[str, ...]:
    """Text and the name of a blank, by turns."""
    gaps = {name: f"{_GAP}{name}{_GAP}" for name in blanks}
    return tuple(part.__wrapped__(template, language, **values, **gaps).split(_GAP))
