"""Fraction bars and number lines, as SVG that needs no style sheet and prints as it looks.

Each tag takes fractions as `[top, bottom]` pairs, the way that claims store them.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

register = template.Library()

Pairs = Iterable[Sequence[int]]
# How the last fraction is written while a child is still to find it: ("?", 4).
Blank = tuple[int | str, int | str] | None

WIDTH = 400
MARGIN = 22
BAR_ROW = 42
MOST_BARS = 4
LABEL_WIDTH = 34
# Closer than this, dividing lines would blot out what they divide.
NARROWEST_PART = 3
BLUE, GOLD, INK = "#5b9be0", "#f6c344", "#1d2530"


@register.simple_tag
def fraction_bars(fractions: Pairs, blank: Blank = None) -> SafeString:
    """One bar for each fraction, all to one scale, with a dashed line where the first one ends."""
    given = _pairs(fractions)
    pairs, written = _contrasting(given), {given[-1]: blank}
    wholes = max(1, ceil(max(Fraction(*pair) for pair in pairs)))
    left, height = 46, BAR_ROW * len(pairs)
    whole = (WIDTH - left - 2) / wholes
    first = Fraction(*pairs[0])
    shapes = []
    for row, (top, bottom) in enumerate(pairs):
        y, part = row * BAR_ROW + 7, whole / bottom
        own_wholes = max(1, ceil(top / bottom))
        shapes += [
            _label(20, y + 14, *written.get((top, bottom)) or (top, bottom)),
            _box(left, y, own_wholes * whole, "#fff", 0),
            _box(left, y, top * part, BLUE if Fraction(top, bottom) == first else GOLD, 0),
        ]
        if part >= NARROWEST_PART:
            cuts = (left + part * cut for cut in range(1, own_wholes * bottom))
            shapes.append(_ticks(cuts, y, 28, 1))
        if whole >= NARROWEST_PART:
            shapes.append(_ticks((left + whole * cut for cut in range(1, own_wholes)), y, 28, 3))
        shapes.append(_box(left, y, own_wholes * whole, "none", 2))
    if len(pairs) > 1:
        shapes.append(_dashes(left + float(first) * whole, 0, height))
    return _picture(gettext("Fraction bars for %s") % _spoken(pairs), height, shapes)


@register.simple_tag
def number_line(fractions: Pairs, hops: str = "", blank: Blank = None) -> SafeString:
    """The fractions in their places. `hops="+"` or `hops="×"` labels each step between them."""
    given = _pairs(fractions)
    pairs = sorted(given, key=lambda pair: Fraction(*pair))
    description = gettext("A number line with %s") % _spoken(pairs)
    return _line(pairs, hops, description, stacked=True, written={given[-1]: blank})


@register.simple_tag
def bottoms_line(fractions: Pairs) -> SafeString:
    """The bottoms of fractions that share a top, with the step from each to the next."""
    bottoms = sorted(bottom for _, bottom in _pairs(fractions))
    description = gettext("A number line with %s") % ", ".join(map(str, bottoms))
    return _line([(bottom, 1) for bottom in bottoms], "+", description, stacked=False, written={})


@register.simple_tag
def sum_line(parts: Iterable[Sequence[int] | int], stated: Sequence[int]) -> SafeString:
    """The parts of a sum laid end to end, and a mark at the total that was given."""
    pairs = [(part, 1) if isinstance(part, int) else (part[0], part[1]) for part in parts]
    total, given = sum(Fraction(*pair) for pair in pairs), Fraction(stated[0], stated[1])
    # A wild answer must not shrink the sum to nothing, so it is marked at the far end.
    end = ceil(min(max(total, given), 3 * total))
    whole = (WIDTH - 2 * MARGIN) / end
    shapes, x = [], float(MARGIN)
    for place, (top, bottom) in enumerate(pairs):
        width = whole * top / bottom
        shapes.append(_box(x, 40, width, GOLD if place % 2 else BLUE, 1))
        if width >= LABEL_WIDTH / 2:
            label = _label(x + width / 2, 20, top, bottom)
            shapes.append(label if bottom > 1 else _text(x + width / 2, 32, top))
        x += width
    marks = range(0, end + 1, ceil(end / 10))
    shapes += [
        f'<path d="M2 68H{WIDTH - 2}" stroke="currentColor" stroke-width="2"/>',
        _ticks((MARGIN + whole * mark for mark in marks), 68, 7, 2),
        *(_text(MARGIN + whole * mark, 90, mark, 14) for mark in marks),
        _dashes(min(MARGIN + whole * float(given), WIDTH - 2), 34, 44),
    ]
    return _picture(gettext("%s laid end to end") % _spoken(pairs), 94, shapes)


def _line(
    pairs: list[tuple[int, int]],
    hops: str,
    description: str,
    stacked: bool,
    written: Mapping[tuple[int, int], Blank],
) -> SafeString:
    values = [Fraction(*pair) for pair in pairs]
    # Hops fill the line, so that uneven ones can be told apart; otherwise it runs from 0.
    zoomed = bool(hops) and values[0] < values[-1]
    low, high = (values[0], values[-1]) if zoomed else (Fraction(0), Fraction(ceil(values[-1])))
    y = 62 if hops else 12

    def across(value: Fraction | int) -> float:
        return MARGIN + float((value - low) / (high - low)) * (WIDTH - 2 * MARGIN)

    shapes = [f'<path d="M2 {y}H{WIDTH - 2}" stroke="currentColor" stroke-width="2"/>']
    if not zoomed:
        shapes += [_ticks(map(across, (low, high)), y - 7, 14, 2)]
        shapes += [_text(across(end), y + 22, end, 13) for end in (low, high) if end not in values]
    steps = list(pairwise(sorted(set(values)))) if hops else []
    middles = _spread([(across(a) + across(b)) / 2 for a, b in steps], LABEL_WIDTH + 14)
    for (a, b), middle in zip(steps, middles, strict=True):
        step = b / a if hops == "×" else b - a
        start, end = across(a), across(b)
        arc = f"M{start:.1f} {y}Q{(start + end) / 2:.1f} {y - 38} {end:.1f} {y}"
        shapes += [
            f'<path d="{arc}" fill="none" stroke="{BLUE}" stroke-width="3"/>',
            _step(middle, 20, "×" if hops == "×" else "+", step),
        ]
    places = [across(value) for value in values]
    for pair, place, label in zip(pairs, places, _spread(places, LABEL_WIDTH), strict=True):
        shapes += [
            f'<path d="M{place:.1f} {y}L{label:.1f} {y + 22}" stroke="currentColor"/>',
            f'<circle cx="{place:.1f}" cy="{y}" r="6" fill="{GOLD}" stroke="{INK}"/>',
            _label(label, y + 42, *written.get(pair) or pair)
            if stacked
            else _text(label, y + 38, pair[0]),
        ]
    return _picture(description, y + (64 if stacked else 44), shapes)


def _pairs(fractions: Pairs) -> list[tuple[int, int]]:
    return list(dict.fromkeys((int(top), int(bottom)) for top, bottom in fractions))


def _contrasting(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """As many as fit, and among them at least one that differs from the first, if any does."""
    odd = [pair for pair in pairs if Fraction(*pair) != Fraction(*pairs[0])][: MOST_BARS - 1]
    alike = [pair for pair in pairs if Fraction(*pair) == Fraction(*pairs[0])]
    kept = {*alike[: MOST_BARS - len(odd)], *odd}
    return [pair for pair in pairs if pair in kept]


def _spread(places: list[float], gap: float) -> list[float]:
    """Places for labels, in order, moved just enough not to overlap or leave the picture."""
    gap = min(gap, (WIDTH - 2 * MARGIN) / max(1, len(places) - 1))
    spread: list[float] = []
    for number, place in enumerate(places):
        latest = WIDTH - MARGIN - gap * (len(places) - 1 - number)
        spread.append(min(max(place, spread[-1] + gap if spread else MARGIN), latest))
    return spread


def _spoken(pairs: Iterable[tuple[int, int]]) -> str:
    over = gettext("%(top)s over %(bottom)s")
    return ", ".join(over % {"top": top, "bottom": bottom} for top, bottom in pairs)


def _picture(description: str, height: int, shapes: list[str]) -> SafeString:
    return format_html(
        '<svg class="picture" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" '
        'aria-label="{2}" fill="currentColor" font-weight="700" text-anchor="middle">{3}</svg>',
        WIDTH,
        height,
        description,
        # Made only of numbers and this module's own words.
        SafeString("".join(shapes)),
    )


def _text(x: float, y: float, text: Fraction | int | str, size: int = 16) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}">{text}</text>'


def _label(x: float, y: float, top: int | str, bottom: int | str) -> str:
    half = 3 + 4.5 * max(len(str(top)), len(str(bottom)))
    line = f'<path d="M{x - half:.1f} {y}h{2 * half}" stroke="currentColor" stroke-width="1.5"/>'
    return _text(x, y - 4, top) + line + _text(x, y + 15, bottom)


def _step(x: float, y: float, sign: str, step: Fraction) -> str:
    if step.denominator == 1:
        return _text(x, y + 14, f"{sign}{step}")
    digits = len(str(max(step.as_integer_ratio())))
    return _text(x - 4 - 4.5 * digits, y + 6, sign) + _label(x + 6, y, *step.as_integer_ratio())


def _box(x: float, y: float, width: float, fill: str, outline: int) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="28" fill="{fill}" '
        f'stroke="{INK}" stroke-width="{outline}"/>'
    )


def _ticks(places: Iterable[float], y: float, length: int, width: int) -> str:
    path = "".join(f"M{x:.1f} {y}v{length}" for x in places)
    return f'<path d="{path}" stroke="{INK}" stroke-width="{width}"/>'


def _dashes(x: float, y: float, length: int) -> str:
    return (
        f'<path d="M{x:.1f} {y}v{length}" stroke="#c0262d" stroke-width="3" '
        'stroke-dasharray="5 3"/>'
    )
