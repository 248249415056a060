"""The games that a class, or one child, has played."""

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom import rolls
from classroom.access import (
    StudentRequest,
    TeacherRequest,
    reads_class,
    student_required,
    teaches_class,
)
from classroom.models import SchoolClass
from games import catalogue
from games.assignments.titles import told_apart
from games.history import past_games
from games.models import Game
from games.voided import NOT_VOID

GAMES_A_PAGE = 25


def _page(request: HttpRequest, games: QuerySet[Game]) -> dict[str, object]:
    page = Paginator(past_games.dealt(games), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "lines": past_games.lines(page)}


@require_safe
@teaches_class
def of_a_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    students = rolls.everyone(school_class)
    assignments = list(school_class.assignments.filter(free_play=False))
    student = next((s for s in students if str(s.pk) == request.GET.get("student")), None)
    assignment = next((a for a in assignments if str(a.pk) == request.GET.get("assignment")), None)
    games = Game.objects.filter(
        Q(assignment=assignment) if assignment else Q(assignment__school_class=school_class),
        Q(seats__student=student) if student else Q(),
    )
    context = {
        "school_class": school_class,
        "students": students,
        "assignments": told_apart(assignments).items(),
        "student": student,
        "assignment": assignment,
    }
    return render(request, "games/history.html", context | _page(request, games))


@require_safe
@student_required
def mine(request: StudentRequest) -> HttpResponse:
    games = Game.objects.filter(
        seats__in=request.student.seats.filter(NOT_VOID), ended_at__isnull=False
    )
    return render(request, "games/home/my_games.html", _page(request, games))


@require_safe
@reads_class
def results(request: TeacherRequest, school_class: SchoolClass, rules_name: str) -> HttpResponse:
    entry = catalogue.entries().get(rules_name)
    if entry is None or not entry.has_results_page:
        raise Http404
    students, _moved_on = rolls.reported_on(school_class)
    context = {"school_class": school_class, "entry": entry, "students": students}
    return render(request, f"{entry.templates}results.html", context)
