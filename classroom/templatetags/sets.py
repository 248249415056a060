"""What other pages say about sets."""

from django import template
from django.db.models import Q, QuerySet

from classroom import rolls
from classroom.models import SchoolClass, SetRequest, Student
from classroom.sets import actions

register = template.Library()


@register.simple_tag(takes_context=True)
def count_set_requests(context: template.Context) -> int:
    return actions.waiting_for(context["user"]).count()


@register.simple_tag
def requests_of(a_set: SchoolClass) -> list[SetRequest]:
    found = actions.requests_of(a_set).select_related("student__school_class")
    return sorted(
        found.prefetch_related("student__school_class__teachers"),
        key=lambda each: (
            each.student.school_class.alphabetically(),
            each.student.alphabetically(),
        ),
    )


@register.simple_tag
def sets_of(student: Student) -> QuerySet[SchoolClass]:
    """With any that is archived, since restoring it would bring them back."""
    places = student.enrolments.filter(Q(ended_at=None) | Q(on_hold=True))
    return SchoolClass.objects.filter(is_set=True, pk__in=places.values("school_class"))


@register.inclusion_tag("classroom/sets/shut_out.html")
def who_is_shut_out(school_class: SchoolClass) -> dict[str, object]:
    """Its children who cannot sign in, because their home class is archived."""
    guests = rolls.members(school_class).exclude(school_class=school_class)
    found = guests.filter(school_class__archived=True).select_related("school_class")
    return {"shut_out": sorted(found, key=Student.alphabetically)}
