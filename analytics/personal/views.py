from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.personal.summary import GRID_KEY, KEY, summaries
from analytics.reports.figures import students_of
from classroom.access import (
    StudentRequest,
    TeacherRequest,
    student_required,
    teaches_class,
    teaches_student,
)
from classroom.models import SchoolClass, Student


@require_safe
@student_required
def my_progress(request: StudentRequest) -> HttpResponse:
    context = {"summary": summaries([request.student])[0], "key": GRID_KEY}
    return render(request, "analytics/personal/my_progress.html", context)


@require_safe
@teaches_class
def parents_pages(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    return _for_parents(request, school_class, students_of(school_class))


@require_safe
@teaches_student
def parents_page(request: TeacherRequest, student: Student) -> HttpResponse:
    return _for_parents(request, student.school_class, [student])


def _for_parents(
    request: TeacherRequest, school_class: SchoolClass, students: Sequence[Student]
) -> HttpResponse:
    everyone = summaries(students)
    context = {
        "school_class": school_class,
        "summaries": [one for one in everyone if not one.figures.recounting],
        "recounting": [one.figures.student for one in everyone if one.figures.recounting],
        "key": KEY,
    }
    return render(request, "analytics/personal/parents.html", context)
