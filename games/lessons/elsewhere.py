"""A child can be in a class and in sets, but is in one lesson at a time."""

from django.db.models import QuerySet

from classroom import rolls
from classroom.models import SchoolClass
from games.models import Place


def places(school_class: SchoolClass) -> QuerySet[Place]:
    """Where this class's children are seated in other classes' lessons."""
    seated = Place.objects.filter(
        student__in=rolls.members(school_class), group__lesson__ended_at=None
    )
    return seated.exclude(group__lesson__school_class=school_class)


def kept_from(school_class: SchoolClass) -> QuerySet[Place]:
    """Those that a new lesson leaves alone. A child in a set's lesson is out of the classroom."""
    in_sets = places(school_class).filter(group__lesson__school_class__is_set=True)
    return in_sets.none() if school_class.is_set else in_sets
