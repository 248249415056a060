from django import template

from games.rules.times_tables import PAD

register = template.Library()


@register.inclusion_tag("games/factor_match/pictures/strip.html")
def table_strip(table: int, *lit: int) -> dict[str, object]:
    """A times table up to × 12, with those of `lit` that it reaches picked out."""
    numbers = [table * partner for partner in PAD]
    return {"table": table, "numbers": numbers, "last": numbers[-1], "lit": lit}
