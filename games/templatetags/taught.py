from django import template

from classroom.models import SchoolClass
from games.rules.teaching_order import ALL_TAUGHT, FIRST_TABLES, SECOND_TABLES, taught_by

register = template.Library()


@register.inclusion_tag("games/taught/settings.html")
def taught_settings(school_class: SchoolClass) -> dict[str, object]:
    rows = FIRST_TABLES, SECOND_TABLES, ALL_TAUGHT - {*FIRST_TABLES, *SECOND_TABLES}
    return {"school_class": school_class, "rows": [sorted(row) for row in rows]}


@register.inclusion_tag("games/taught/held_back.html")
def tables_held_back(school_class: SchoolClass) -> dict[str, object]:
    """So that a list that nobody has kept up does not hide a gap unseen."""
    tables = ALL_TAUGHT - taught_by(school_class.tables_taught)
    return {"school_class": school_class, "tables": sorted(tables)}
