"""The lists into which the reports' figures open: claims, and a student's games."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analytics.models import Outcome
from analytics.reports.cells import Cell, Column
from analytics.reports.claims import ClaimsForm, in_full
from analytics.reports.figures import Figures, figures_for, looking_back, marks_behind, students_of
from analytics.reports.student_games import games_of, with_tallies
from analytics.reports.teaching import TEACHING
from analytics.reports.views.frame import can_set_work, framed
from analytics.reports.wording import mistake_words
from analytics.totals.tallies import Timing
from classroom.access import TeacherRequest, reads_class, reads_student
from classroom.models import SchoolClass, Student

ROWS_A_PAGE = 50


@require_safe
@reads_class
def claim_list(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    filters, context = framed(request, school_class)
    form = ClaimsForm(request.GET, school_class)
    if not form.is_valid():
        context["problems"] = [error for errors in form.errors.values() for error in errors]
        return render(request, "analytics/reports/claims.html", context)

    asked = form.cleaned_data
    student = asked["student"]
    students = [student] if student else students_of(school_class)
    everyone = figures_for(students, filters, by_fact=bool(student and asked["topic"]))
    marks = form.narrow(marks_behind(everyone, filters))
    counts = dict(marks.values_list("outcome").annotate(Count("pk")))
    if asked["outcome"]:
        marks = marks.filter(outcome=asked["outcome"])
    newest_first = marks.order_by("-at", "-pk").values_list("pk", flat=True)
    page = Paginator(newest_first, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context |= _heading(asked, everyone) | {
        "student": student,
        "topic": asked["topic"],
        "outcome": asked["outcome"],
        "outcomes": [(outcome, counts[outcome]) for outcome in Outcome if outcome in counts],
        "claim_count": sum(counts.values()),
        "page": page,
        "looking_back": looking_back(everyone),
        "can_set_work": can_set_work(school_class, everyone),
        "marks": in_full(list(page)),
        "recounting": [figures.student for figures in everyone if figures.recounting],
    }
    return render(request, "analytics/reports/claims.html", context)


@require_safe
@reads_student
def game_list(request: TeacherRequest, student: Student, school_class: SchoolClass) -> HttpResponse:
    filters, context = framed(request, school_class)
    page = Paginator(games_of(student, filters), ROWS_A_PAGE).get_page(request.GET.get("page"))
    (figures,) = figures_for([student])
    context |= {"student": student, "page": page, "games": with_tallies(page, figures, filters)}
    return render(request, "analytics/reports/games.html", context)


def _heading(asked: dict[str, Any], everyone: list[Figures]) -> dict[str, Any]:
    """What narrows the list; or, when only a topic does, the figure that was opened."""
    narrowed = {
        "mistake": mistake_words().get(asked["mistake"]),
        "pattern": TEACHING.get(asked["pattern"]),
        "timing": asked["timing"] and Timing(asked["timing"]),
        "in_game": asked["in_game"],
        "like": asked["like"],
    }
    if any(narrowed.values()) or not asked["topic"]:
        return narrowed
    if asked["student"]:
        return {"cell": Cell(everyone[0], asked["topic"])}
    return {"column": Column.of(asked["topic"], everyone)}
