"""Fragments about assignments. They are slow to make, so the pages that show them do not wait."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from analytics.reports.effect import effects_of
from analytics.reports.filters import FilterForm, Filters
from analytics.reports.practice import open_assignments
from classroom import rolls
from classroom.access import TeacherRequest, reads_class
from classroom.models import SchoolClass
from games.assignments.progress import Status, status_counts
from games.assignments.titles import told_apart
from games.assignments.views import teaches_assignment
from games.models import Assignment

NEWEST_ASSIGNMENTS = 5


@require_safe
@reads_class
def progress(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    begun = open_assignments(school_class).exclude(opens_on__gt=timezone.localdate())
    newest = list(begun[:NEWEST_ASSIGNMENTS])
    counts = status_counts(newest, list(rolls.ever_in(school_class)))
    titles = told_apart(newest)
    context = {
        "school_class": school_class,
        "rows": [
            (assignment, titles[assignment], count[Status.DONE], sum(count.values()), count)
            for assignment, count in counts.items()
        ],
    }
    return render(request, "analytics/reports/assignments.html", context)


@require_safe
@reads_class
def choices(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = FilterForm(request.GET, school_class)
    form.list_assignments()
    return render(request, "analytics/reports/assignment_choices.html", {"form": form})


@require_safe
@teaches_assignment
def effect(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    context = {
        "school_class": assignment.school_class,
        "filters": Filters(assignment=assignment),
        "effects": effects_of(assignment),
    }
    return render(request, "analytics/reports/effect.html", context)
