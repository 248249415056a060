"""A child's own pages: what to play next, and the buttons that lead from game to game."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import sha256

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classroom import rolls
from classroom.access import StudentRequest, student_required
from classroom.models import Student
from games.assignments.progress import Progress, Status, progress_of
from games.assignments.titles import told_apart
from games.engine import writer
from games.engine.refusals import MoveRefused
from games.engine.seats import seats_of
from games.home import links, rooms
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Game, Lesson, Seat
from games.rules.protocol import BotLevel
from games.sharing import playing
from games.sharing.access import player_required

TASKS_A_PAGE = 6
# Work that is later than this must not keep this week's off the first page.
STILL_PRESSING = timedelta(weeks=2)


@dataclass(frozen=True)
class Task:
    title: str
    progress: Progress
    unfinished: Game | None

    def urgency(self, today: date) -> tuple[bool, bool, bool, date]:
        """Tasks that tie stay as they were set, the newest first."""
        done, due_on = self.progress.status == Status.DONE, self.progress.assignment.due_on
        long_overdue = bool(not done and due_on and due_on < today - STILL_PRESSING)
        by_date = due_on if due_on and not (done or long_overdue) else date.max
        return done, not self.unfinished, long_overdue, by_date

    def said(self) -> tuple[object, ...]:
        progress, work = self.progress, self.progress.assignment
        resumes = self.unfinished and self.unfinished.pk
        return self.title, work.goal, work.due_on, progress.status, progress.right_answers, resumes


@require_safe
@student_required
def home(request: StudentRequest) -> HttpResponse:
    student = request.student
    polling = bool(request.headers.get("HX-Request"))
    _mark_seen(student, polling=polling)
    if not polling:
        rooms.come_home(student)
    if lesson := controls.lesson_for(student):
        return _join_lesson(request, lesson)

    playable = list(Assignment.objects.open_to(student, timezone.localdate()))
    assignments = [each for each in playable if each.listed]
    if "shown" in request.GET and polling:
        is_current = request.GET["shown"] == _fingerprint(student, _tasks(student, assignments))
        return HttpResponse(status=204) if is_current else _go_to(request, None)
    context: dict[str, object] = {
        "rooms": [room for room in rooms.rooms_open_to(student) if room.assignment in playable],
        "offer": _digest([assignment.pk for assignment in assignments]) if assignments else "",
    }
    if not polling:
        wanted = request.COOKIES.get(links.COOKIE)
        if wanted and wanted not in (str(each.pk) for each in assignments):
            messages.info(request, _("That link is to work that is not open for you now."))
        context |= _to_play(student, assignments, request.GET.get("page"), wanted)
        response = render(request, "games/home/home.html", context)
        if wanted:
            response.delete_cookie(links.COOKIE, samesite="Lax")
        return response
    if request.GET.get("offer") != context["offer"]:
        return _go_to(request, None)
    return render(request, "games/home/invitations.html", context)


@require_safe
@student_required
def follow(request: StudentRequest) -> HttpResponse:
    """Polled from a child's other pages. A game that they were already in does not call them."""
    student, since = request.student, request.GET.get("since", "")
    _mark_seen(student, polling=True)
    lesson = controls.lesson_for(student)
    game = lesson and controls.keep_up(lesson, student)
    with suppress(ValueError):
        if game and game.created_at.timestamp() > float(since):
            return _go_to(request, game)
    paused = bool(lesson and lesson.paused)
    if paused == ("paused" in request.GET):
        return HttpResponse(status=204)
    return render(request, "games/home/follow.html", {"since": since, "paused": paused})


def _mark_seen(student: Student, *, polling: bool) -> None:
    recently_seen = presence.seen_within(student.school_class, presence.HEARTBEAT)
    if not (polling and recently_seen.filter(pk=student.pk).exists()):
        presence.mark_seen([student.pk])


def _join_lesson(request: StudentRequest, lesson: Lesson) -> HttpResponse:
    if game := controls.follow(lesson, request.student):
        return _go_to(request, game)
    if not request.headers.get("HX-Request"):
        group = lesson.groups.filter(places__student=request.student).first()
        return render(request, "games/home/warmed_up.html", {"group": group, "lesson": lesson})
    return _go_to(request, None) if "offer" in request.GET else HttpResponse(status=204)


def _tasks(student: Student, assignments: list[Assignment]) -> list[Task]:
    games = rooms.unfinished(student).filter(status=Game.Status.PLAYING).defer("state", "setup")
    unfinished = {game.assignment_id: game for game in games}
    titles = told_apart(assignments)
    tasks = [
        Task(titles[mine.assignment], mine, unfinished.get(assignment_id))
        for assignment_id, found in progress_of(assignments, [student]).items()
        # There is none if the work was taken from this child a moment ago.
        for mine in found
    ]
    today = timezone.localdate()
    return sorted(tasks, key=lambda task: task.urgency(today))


def _fingerprint(student: Student, tasks: list[Task]) -> str:
    """It changes when anything that Home offers does."""
    said = [timezone.localdate(), student.school_class.free_play, *(task.said() for task in tasks)]
    return _digest(said)


def _digest(said: object) -> str:
    return sha256(repr(said).encode()).hexdigest()[:16]


def _to_play(
    student: Student, assignments: list[Assignment], page: str | None, wanted: str | None
) -> dict[str, object]:
    tasks = _tasks(student, assignments)
    bots = Seat.objects.filter(game__seats__student=student, game__lesson=None, bot_level__gt="")
    last_level = bots.order_by("pk").values_list("bot_level", flat=True).last()
    wanted_first = sorted(tasks, key=lambda task: str(task.progress.assignment.pk) != wanted)
    shown = Paginator(wanted_first, TASKS_A_PAGE).get_page(page)
    return {
        "page": shown,
        "tasks": list(shown),
        "shown": _fingerprint(student, tasks),
        "today": timezone.localdate(),
        "level": last_level or BotLevel.EASY,
    }


@require_POST
@student_required
def start(request: StudentRequest, assignment_id: int) -> HttpResponse:
    student = request.student
    theirs = Assignment.objects.filter(school_class__in=rolls.classes_of(student))
    assignment = get_object_or_404(theirs, pk=assignment_id)
    if controls.lesson_for(student):
        return _go_to(request, None)
    if not rooms.is_open(assignment, student):
        messages.info(request, _("That one is not open now."))
        return _go_to(request, None)
    if "classmates" in request.POST and not assignment.entry.played_alone:
        return _go_to(request, rooms.play_classmates(student, assignment))
    level = next((each for each in BotLevel if each == request.POST.get("level")), BotLevel.EASY)
    return _go_to(request, rooms.play_bots(student, assignment, level))


@require_POST
@student_required
def start_room(request: StudentRequest, game_id: int) -> HttpResponse:
    room = _my_game(request, game_id)
    rooms.start_room(room, request.student)
    return _go_to(request, room)


@require_POST
@player_required
def again(request: StudentRequest, game_id: int) -> HttpResponse:
    student = request.student
    seat_ids = [seat.pk for seat in seats_of(game_id) if seat.student_id == student.pk]
    if not seat_ids:
        raise Http404
    presence.mark_seen([student.pk], seat_ids)
    if lesson := controls.lesson_for(student):
        return _go_to(request, controls.follow(lesson, student))
    game = _my_game(request, game_id)
    deal = playing.again if student.shared_device else rooms.again
    return _go_to(request, None if game.lesson_id else deal(game, student))


@require_POST
@student_required
def leave(request: StudentRequest, game_id: int) -> HttpResponse:
    game = _my_game(request, game_id)
    # In a lesson only the teacher takes a child out of a game.
    if game.lesson_id is None:
        # A second click finds the seat already given up.
        with suppress(MoveRefused):
            writer.leave(game.pk, request.student.pk)
    return _go_to(request, None)


def _my_game(request: StudentRequest, game_id: int) -> Game:
    return get_object_or_404(Game, pk=game_id, seats__student=request.student)


def _go_to(request: StudentRequest, game: Game | None) -> HttpResponse:
    """To the game, or else home."""
    url = reverse("games:play", args=[game.pk]) if game else reverse("games:home")
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)
