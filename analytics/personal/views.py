from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.personal.summary import GRID_KEY, KEY, summaries
from analytics.reports.figures import students_of
from classroom.access import (
    StudentRequest,
    TeacherRequest,
    sees_student,
    student_required,
    teaches_class,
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
    students = [student for student in students_of(school_class) if student.in_class]
    return _for_parents(request, school_class, students)


@require_safe
@sees_student
def parents_page(
    request: TeacherRequest, student: Student, school_class: SchoolClass
) -> HttpResponse:
    # It speaks of the child today, which a class that they have left cannot.
    if student.has_moved_on:
        raise Http404
    return _for_parents(request, school_class, [student])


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
