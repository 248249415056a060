from django import template

from classroom.models import Student

register = template.Library()


@register.simple_tag
def games_together(one: Student, other: Student) -> int:
    return one.seats.filter(game__seats__student=other).count()
