"""Cards, fractions and claims, drawn the same way on every page."""

from fractions import Fraction
from functools import lru_cache

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games import catalogue
from games.models import Claim
from games.rules import claims

register = template.Library()


@register.simple_tag
def fraction(top: int | str, bottom: int | str) -> SafeString:
    """A stacked fraction that a screen reader reads as one."""
    return _fraction(top, bottom, get_language())


@lru_cache(maxsize=4096)
def _fraction(top: int | str, bottom: int | str, language: str) -> SafeString:
    # A voice passes over a question mark.
    above, below = (gettext("what") if part == "?" else part for part in (top, bottom))
    spoken = gettext("%(top)s over %(bottom)s") % {"top": above, "bottom": below}
    return format_html(
        '<span class="fraction" role="img" aria-label="{}"><span>{}</span><span>{}</span></span>',
        spoken,
        top,
        bottom,
    )


@register.filter
def mixed(value: Fraction | int | str) -> SafeString:
    """An exact value in lowest terms: 35/24 as 1 and a stacked 11/24."""
    exact = Fraction(value)
    whole, top = divmod(exact.numerator, exact.denominator)
    if not top:
        return format_html("{}", whole)
    return format_html(
        '<span class="mixed">{}{}</span>', whole or "", fraction(top, exact.denominator)
    )


@register.simple_tag
def claim_text(claim: Claim | claims.Claim) -> SafeString:
    """A claim in a teacher's words."""
    try:
        kind = catalogue.claim_kinds()[claim.kind]
        msgspec.convert(claim.detail, kind.detail)
    except (KeyError, msgspec.ValidationError):
        # It has been set aside, and its symbols are all that can be shown.
        return format_html("{}: {}", claim.question, claim.answer)
    return render_to_string(kind.phrase, {"claim": claim})
