"""The play page, and the two routes that it falls back on when WebSockets are blocked."""

import logging

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib.messages import get_messages, info
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import StudentRequest
from classroom.languages import answer_in
from classroom.signing_in import sharing
from classroom.signing_in.sessions import keep_alive, signed_in_student
from games import catalogue
from games.engine import boards, messages, writer
from games.engine.refusals import MoveRefused
from games.home import rooms
from games.lessons import controls, whereabouts
from games.live import presence
from games.models import Game, Seat
from games.sharing import passing
from games.sharing.access import player_required
from games.waiting import exchange

logger = logging.getLogger(__name__)


def _elsewhere(request: StudentRequest, game_id: int) -> str | None:
    """Where a child who has a seat in this game should be instead, if anywhere."""
    in_lesson = whereabouts.lesson_game(request.student.pk)
    if in_lesson and in_lesson.pk == game_id and not in_lesson.over:
        return None
    seats = Seat.objects.select_related("game").defer("game__setup", "game__state")
    seat = get_object_or_404(seats, game=game_id, student=request.student)
    if (in_lesson or seat.game).over and (lesson := controls.lesson_for(request.student)):
        in_lesson = controls.keep_up(lesson, request.student) or in_lesson
    if in_lesson and in_lesson.pk != game_id:
        return reverse("games:play", args=[in_lesson.pk])
    if not seat.left:
        return None
    is_set = seat.game.lesson_id or rooms.is_open(seat.game.assignment, request.student)
    # The page may ask more than once before it goes.
    if not (is_set or get_messages(request)):
        info(request, _("Your teacher has changed that work, so you have left its game."))
    return reverse("games:home")


def _go_to(url: str) -> HttpResponse:
    return HttpResponse(format_html('<a id="go" href="{}"></a>', url))


@require_safe
@player_required
def page(request: StudentRequest, game_id: int) -> HttpResponse:
    if url := _elsewhere(request, game_id):
        return redirect(url)
    snapshot, seat = presence.arrive(game_id, request.student.pk)
    game, on_shared_device = snapshot.game, None
    socket_query = "?picture" if snapshot.asks_while_waiting else ""
    if seat.shared_device:
        on_shared_device = passing.opening(snapshot, seat, named=request.GET.get("as", ""))
        seat, request.student = on_shared_device.seat, on_shared_device.student
        answer_in(request.student.language)
        socket_query = f"?as={request.student.pk}"
    context = {
        "socket_query": socket_query,
        "shared": on_shared_device,
        "game_id": game.pk,
        "entry": game.entry,
        "group": game.group,
        "asks_while_waiting": snapshot.asks_while_waiting and not on_shared_device,
        "in_lesson": game.lesson_id is not None,
        "with_classmates": game.status == Game.Status.WAITING
        or len({each.shared_device or each.pk for each in snapshot.seats if each.has_child}) > 1,
        "board": mark_safe(boards.render(snapshot, seat)),
    }
    # Older WebKit does not count a socket to this host as 'self'.
    sockets = [f"{scheme}://{request.get_host()}" for scheme in ("ws", "wss")]
    response = render(request, f"games/{game.rules_name}/screen.html", context)
    csp_update({"connect-src": [SELF, *sockets]})(lambda _request: response)(request)
    return response


@require_safe
@player_required
def board(request: StudentRequest, game_id: int) -> HttpResponse:
    if url := _elsewhere(request, game_id):
        return _go_to(url)
    snapshot, seat = presence.arrive(game_id, request.student.pk)
    following = snapshot.game.next_game_id
    if following and rooms.unfinished(request.student).filter(pk=following).exists():
        return _go_to(reverse("games:play", args=[following]))
    if request.GET.get("have") == str(snapshot.game.sequence):
        return HttpResponse(status=204)
    return HttpResponse(boards.render(snapshot, seat))


@require_POST
@player_required
def move(request: StudentRequest, game_id: int) -> HttpResponse:
    student_id = request.student.pk
    get_object_or_404(Seat, game=game_id, student=student_id)
    keep_alive(request.session)
    try:
        message = messages.read(request.read(messages.MAX_BYTES + 1))
        if isinstance(message, messages.WaitingMessage):
            return HttpResponse(exchange.respond(game_id, student_id, message).as_html())
        snapshot = writer.submit(game_id, student_id, message)
    except MoveRefused as refusal:
        return HttpResponse(refusal.as_html(), status=400)
    except Error as error:
        logger.error("A move could not be saved: %r", error)
        return HttpResponse(MoveRefused("not_saved").as_html(), status=503)
    return HttpResponse(boards.render(snapshot, snapshot.seat_of(student_id)))


@require_safe
def how_to_play(request: HttpRequest, rules_name: str) -> HttpResponse:
    """Public: it holds nothing about anyone."""
    entry = catalogue.entries().get(rules_name)
    if entry is None or not entry.has_rules_page:
        raise Http404
    if student := signed_in_student(request.session):
        request.student = student  # type: ignore[attr-defined]
        answer_in(student.language)
        layout = "student.html"
    else:
        answer_in(sharing.common_language(sharing.students(request.session)))
        layout = "teacher.html" if request.user.is_authenticated else "base.html"
    context = {"entry": entry, "layout": layout}
    return render(request, f"games/{rules_name}/how_to_play.html", context)
