"""The picture under each string and run that has been laid, which shows why it is one.

These are small, take their size from the cards above them, and are coloured by `rows.css`.
A screen reader has the row's heading instead.
"""

from fractions import Fraction
from itertools import pairwise
from math import ceil, lcm

from django import template
from django.utils.safestring import SafeString

from games.equivalence.rules import Pattern, Row
from games.equivalence.rules.judging import values_of
from games.equivalence.templatetags.equivalence import with_same_top
from games.rules.meanings import Pair
from games.templatetags.cards import fraction

register = template.Library()

# In twentieths of an em, as rows.css lays the cards out: a card, and from one card to the next.
EM, CARD, RUN_PITCH, STRING_PITCH = 20, 31, 40, 55
MOST_STRIPS = 4
LONGEST_BAR = 4
# Closer than these, marks would blot out what they divide, and labels would touch.
NARROWEST_PART, NARROWEST_LABEL = 2.5, 17


@register.filter
def step_of(row: Row) -> SafeString:
    """What a run adds, adds to its bottoms, or multiplies by."""
    step: Pair | int
    if row.pattern == Pattern.SAME_TOP:
        (_, first), (_, second), *_ = _with_one_top(row)
        step = second - first
    elif row.pattern == Pattern.MULTIPLES:
        step = int(Fraction(*row.fractions[1]) / Fraction(*row.fractions[0]))
    else:
        (first, bottom), (second, _), *_ = _with_one_bottom(row)
        step = second - first if bottom == 1 else (second - first, bottom)
    shown = step if isinstance(step, int) else fraction(*step)
    return SafeString(f'<b class="step">{shown}</b>')


@register.filter
def needs_its_picture(row: Row) -> bool:
    """The bottoms of 1/1, 4/10, 3/12 go up by 3 only once the picture has renamed them."""
    return row.pattern == Pattern.SAME_TOP and _with_one_top(row) != list(row.fractions)


@register.simple_tag
def why_laid(row: Row) -> SafeString:
    if row.pattern is None:
        return _bar(row)
    width = CARD + RUN_PITCH * (len(row.fractions) - 1)
    if row.pattern == Pattern.SAME_TOP:
        return _line_of_bottoms(row, width)
    return _line_of_values(row, width)


def _with_one_bottom(row: Row) -> list[Pair]:
    """As laid if the bottoms match already, as in 2/8, 4/8, 6/8."""
    if len({bottom for _, bottom in row.fractions}) == 1:
        return list(row.fractions)
    values = values_of(row.fractions)
    bottom = lcm(*(value.denominator for value in values))
    return [(int(value * bottom), bottom) for value in values]


def _with_one_top(row: Row) -> list[Pair]:
    if len({top for top, _ in row.fractions}) == 1:
        return list(row.fractions)
    return with_same_top(row.fractions)


def _bar(row: Row) -> SafeString:
    """One length, in a strip for each way that the string has cut it."""
    value = Fraction(*row.fractions[0])
    bottoms = list(dict.fromkeys(bottom for _, bottom in row.fractions))[:MOST_STRIPS]
    width = CARD + STRING_PITCH * (min(len(row.fractions), LONGEST_BAR) - 1)
    wholes, strip = ceil(value), min(9, 24 // len(bottoms))
    whole, height = width / wholes, strip * len(bottoms)
    cuts = "".join(f"M0 {strip * place}H{width}" for place in range(1, len(bottoms)))
    for place, bottom in enumerate(bottoms):
        if whole / bottom >= NARROWEST_PART:
            across = (whole * cut / bottom for cut in range(1, wholes * bottom))
            cuts += "".join(f"M{x:.1f} {strip * place}v{strip}" for x in across)
    ends = "".join(f"M{whole * cut:.1f} 0v{height}" for cut in range(1, wholes))
    shapes = (
        f'<rect class="all" width="{width}" height="{height}"/>'
        f'<rect class="part" width="{whole * value:.1f}" height="{height}"/>'
        f'<path class="cuts" d="{cuts}"/><path class="cuts ends" d="{ends}"/>'
    )
    return _picture(width, height, shapes)


def _line_of_values(row: Row, width: int) -> SafeString:
    """Each fraction renamed with one bottom, so that the tops can be counted along."""
    renamed = _with_one_bottom(row)
    tops, labels = [top for top, _ in renamed], [_stacked(*pair) for pair in renamed]
    hop = f"×{row.step}" if row.pattern == Pattern.MULTIPLES else ""
    return _line(tops, labels, hop, width, label_height=25)


def _line_of_bottoms(row: Row, width: int) -> SafeString:
    """The bottoms. Where the tops differ as laid, each is shown under the top that they share."""
    renamed = _with_one_top(row)
    bottoms = [bottom for _, bottom in renamed]
    hop = f"+{bottoms[1] - bottoms[0]}"
    if not needs_its_picture(row):
        labels = [f'<text y="10">{bottom}</text>' for bottom in bottoms]
        return _line(bottoms, labels, hop, width, label_height=12)
    return _line(bottoms, [_stacked(*pair) for pair in renamed], hop, width, label_height=25)


def _line(
    numbers: list[int], labels: list[str], hop: str, width: int, label_height: int
) -> SafeString:
    """Rising numbers to scale, from under the first card to under the last."""
    unit = (width - CARD) / (numbers[-1] - numbers[0])
    places = [CARD / 2 + unit * (number - numbers[0]) for number in numbers]
    y = 19 if hop else 9
    marks = range(numbers[-1] - numbers[0] + 1) if unit >= NARROWEST_PART else ()
    ticks = "".join(f"M{CARD / 2 + unit * mark:.1f} {y - 2}v4" for mark in marks)
    shapes = f'<path class="line" d="M2 {y}H{width - 2}{ticks}"/>'
    for start, end in pairwise(places):
        middle = (start + end) / 2
        shapes += f'<path class="hop" d="M{start:.1f} {y}Q{middle:.1f} {y - 15} {end:.1f} {y}"/>'
        if hop and end - start >= NARROWEST_LABEL:
            shapes += f'<text class="by" x="{middle:.1f}" y="9">{hop}</text>'
    # A multiplying run crowds its first fractions together, so some have no room for a name.
    free_from = 0.0
    for place, label in zip(places, labels, strict=True):
        shapes += f'<circle cx="{place:.1f}" cy="{y}" r="2.6"/>'
        if place >= free_from:
            shapes += f'<g transform="translate({place:.1f} {y + 4})">{label}</g>'
            free_from = place + NARROWEST_LABEL
    return _picture(width, y + 4 + label_height, shapes)


def _stacked(top: int, bottom: int) -> str:
    if bottom == 1:
        return f'<text y="10">{top}</text>'
    half = 1 + 3.3 * len(str(max(top, bottom)))
    rule = f'<path class="line" d="M{-half:.1f} 12H{half:.1f}"/>'
    return f'<text y="10">{top}</text>{rule}<text y="23">{bottom}</text>'


def _picture(width: int, height: int, shapes: str) -> SafeString:
    # Made only of numbers.
    return SafeString(
        f'<svg class="why-laid" viewBox="0 0 {width} {height}" width="{width / EM}em" '
        f'aria-hidden="true">{shapes}</svg>'
    )
