"""A teacher's pages for setting work and seeing who has done it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.access import TeacherRequest, View, teacher_required, teaches_class
from classroom.models import SchoolClass, Student
from classroom.views.asking import posted
from games.forms.assignments import AssignmentForm, prefilled_form
from games.models import Assignment
from games.progress import count_by_status, progress_of


def teaches_assignment(view: Callable[..., HttpResponse]) -> View:
    """Turns the URL's `assignment_id` into `assignment`, for its class's teachers only."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, assignment_id: int, **kwargs: Any) -> HttpResponse:
        mine = Assignment.objects.filter(school_class__teachers=request.user)
        assignment = get_object_or_404(mine.select_related("school_class"), pk=assignment_id)
        return view(request, assignment=assignment, **kwargs)

    return checked


def _students(school_class: SchoolClass) -> list[Student]:
    return sorted(school_class.students.filter(archived=False), key=Student.alphabetically)


@require_safe
@teaches_class
def assignments(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    listed = school_class.assignments.filter(listed=True)
    current = list(listed.filter(closed=False))
    progress = progress_of(current, _students(school_class))
    context = {
        "school_class": school_class,
        "current": [(each, count_by_status(progress[each.pk])) for each in current],
        "closed": listed.filter(closed=True),
        "today": timezone.localdate(),
    }
    return render(request, "games/assignments/list.html", context)


@require_safe
@teaches_assignment
def assignment_page(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    progress = progress_of([assignment], _students(assignment.school_class))[assignment.pk]
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "progress": progress,
        "counts": count_by_status(progress),
        "today": timezone.localdate(),
    }
    return render(request, "games/assignments/assignment.html", context)


@teaches_class
def new(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    return _fill_in(request, prefilled_form(posted(request), school_class, request.GET))


@teaches_assignment
def edit(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    chosen = list(assignment.students.values_list("pk", flat=True))
    return _fill_in(request, AssignmentForm(posted(request), assignment, chosen))


def _fill_in(request: TeacherRequest, form: AssignmentForm) -> HttpResponse:
    if form.is_valid():
        messages.success(request, _("The assignment is saved."))
        return redirect("games:assignment", form.save().pk)
    context = {
        "school_class": form.assignment.school_class,
        "form": form,
        "games": [(entry, form.house_rules[entry.rules.name]) for entry in form.entries],
        "in_school_only": not settings.ON_THE_INTERNET,
        "time_zone": timezone.get_current_timezone_name(),
    }
    return render(request, "games/assignments/form.html", context)
