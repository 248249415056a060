from django import template

from classroom.models import SchoolClass, Student
from games.lessons import elsewhere

register = template.Library()


@register.simple_tag
def in_other_lessons(school_class: SchoolClass) -> list[Student]:
    seated = Student.objects.filter(places__in=elsewhere.places(school_class))
    return sorted(seated, key=Student.alphabetically)
