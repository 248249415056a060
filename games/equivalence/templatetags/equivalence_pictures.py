from django import template

register = template.Library()


@register.filter
def as_pairs(written: str) -> list[list[int]]:
    """Fractions written in a template, such as "1/2 2/4", in the form that pictures take."""
    return [[int(card) for card in fraction.split("/")] for fraction in written.split()]
