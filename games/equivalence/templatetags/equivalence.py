"""Sums, rows of fractions and their explanations, for the Equivalence Game's pages."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.equivalence.rules import Row, judging, totals
from games.equivalence.rules.finder import next_values
from games.equivalence.rules.judging import Pattern
from games.rules.meanings import Pair
from games.templatetags.cards import fraction, mixed
from games.templatetags.sums import Parts, stacked

register = template.Library()


def _pairs(parts: Parts) -> list[Pair]:
    return [(part, 1) if isinstance(part, int) else (part[0], part[1]) for part in parts]


def _parts(values: Iterable[Fraction]) -> list[Pair | int]:
    return [int(each) if each.denominator == 1 else each.as_integer_ratio() for each in values]


@register.filter
def as_stated(stated: Sequence[int]) -> SafeString:
    """A total that a player gave, with the bottom that they chose: 70/48 as 1 and 22/48."""
    whole, top = divmod(stated[0], stated[1])
    if not top:
        return format_html("{}", whole)
    return format_html('<span class="mixed">{}{}</span>', whole or "", fraction(top, stated[1]))


@register.filter
def total(parts: Parts) -> Fraction:
    return totals.total_of(_pairs(parts))


@register.filter
def with_same_bottom(parts: Parts) -> list[Pair | int]:
    """A sum rewritten over one denominator. Parts that are whole numbers stay whole."""
    values = judging.values_of(_pairs(parts))
    bottom = lcm(*(value.denominator for value in values))
    return [int(each) if each.denominator == 1 else (int(each * bottom), bottom) for each in values]


@register.simple_tag
def working(parts: Parts, *, same_bottom: bool = False) -> SafeString:
    """The steps to a sum's total, each ending in "=". None repeats another, or the total."""
    parts = list(parts)
    steps = [stacked(parts, " + ")]
    if same_bottom and len(parts) > 1:
        steps.append(stacked(with_same_bottom(parts), " + "))
    answer = total(parts)
    itself = stacked(_parts([answer])) if answer < 1 else mixed(answer)
    shown = (step for step in dict.fromkeys(steps) if step != itself)
    return format_html_join(SafeString("<br>"), "{} =", ((step,) for step in shown))


@register.filter
def with_same_top(fractions: Parts) -> list[Pair]:
    """A run rewritten with one numerator, its bottoms rising."""
    values = sorted(judging.values_of(_pairs(fractions)), reverse=True)
    top = lcm(*(value.numerator for value in values))
    return [(top, int(top / value)) for value in values]


@register.filter
def steps(fractions: Parts, pattern: str) -> list[Pair | int]:
    """The steps along a run. For the same top they are those of the bottoms, once tops match."""
    if pattern == Pattern.SAME_TOP:
        bottoms = [Fraction(bottom) for _, bottom in with_same_top(fractions)]
        found = judging.steps(bottoms, Pattern.EQUAL_STEPS)
    else:
        found = judging.steps(judging.values_of(_pairs(fractions)), Pattern(pattern))
    return _parts(found)


@register.filter
def following(run: Parts, pattern: str) -> list[Pair | int]:
    """The values that would continue a run, at either end."""
    return _parts(next_values(Row(tuple(_pairs(run)), Pattern(pattern), seat=0)))


@register.filter
def repeated(fractions: Parts) -> list[Pair]:
    """The first two that are equivalent."""
    seen: dict[Fraction, Pair] = {}
    for pair in _pairs(fractions):
        if Fraction(*pair) in seen:
            return [seen[Fraction(*pair)], pair]
        seen[Fraction(*pair)] = pair
    return []


@register.filter
def unequal(fractions: Parts) -> list[Pair]:
    """The first, and the first one that is not equivalent to it."""
    first, *others = _pairs(fractions)
    return [first, *[pair for pair in others if Fraction(*pair) != Fraction(*first)][:1]]
