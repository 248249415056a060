from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.starter.choosing import commonest
from classroom.access import TeacherRequest, teaches_class
from classroom.models import SchoolClass
from games import catalogue


@require_safe
@teaches_class
def lesson_starter(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    mistakes, latest = commonest(school_class)
    context = {
        "school_class": school_class,
        "mistakes": mistakes,
        "latest": latest,
        "check": catalogue.for_checking().name,
    }
    return render(request, "analytics/starter/starter.html", context)
