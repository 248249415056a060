"""The games that a class, or one child, has played."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom import rolls
from classroom.access import (
    StudentRequest,
    TeacherRequest,
    student_required,
    teacher_required,
    teaches_class,
)
from classroom.form_pages import ask_first
from classroom.models import SchoolClass
from games.assignments.titles import told_apart
from games.history import past_games
from games.models import Game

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
        seats__student=request.student, voided=False, ended_at__isnull=False
    )
    return render(request, "games/home/my_games.html", _page(request, games))


def _game_and_way_back(request: TeacherRequest, game_id: int) -> tuple[Game, str]:
    games = past_games.dealt(Game.objects.filter(assignment__school_class__teachers=request.user))
    game = get_object_or_404(games, pk=game_id)
    # The query string holds the list's filters and page.
    class_id = game.assignment.school_class_id
    return game, reverse("games:history", args=[class_id], query=request.GET)


@teacher_required
def void(request: TeacherRequest, game_id: int) -> HttpResponse:
    game, way_back = _game_and_way_back(request, game_id)
    if request.method == "POST":
        past_games.set_voided(game, True)
        messages.success(request, _("The game is void. Its answers no longer count."))
        return redirect(way_back)
    consequences = [
        _("Its answers leave the reports and goals of everyone who played (%(names)s).")
        % {"names": ", ".join(past_games.lines([game])[0].children)},
        _("You can restore it at any time.") if game.over else _("It stops now, for good."),
    ]
    title = _("Void this game of “%(title)s”?") % {"title": game.assignment}
    return ask_first(request, title, consequences, button=_("Void the game"), cancel_url=way_back)


@require_POST
@teacher_required
def restore(request: TeacherRequest, game_id: int) -> HttpResponse:
    game, way_back = _game_and_way_back(request, game_id)
    past_games.set_voided(game, False)
    messages.success(request, _("The game is restored. Its answers count again."))
    return redirect(way_back)
