"""What a shared device may open: its own pages, and its children's games."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from classroom.access import StudentRequest, View, send_away, student_required
from classroom.languages import answer_in
from classroom.signing_in import sessions, sharing
from games import catalogue


def device_required(view: View) -> View:
    """Gives the view `children`, who are signed in on this shared device."""

    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        children = list(sharing.students(request.session))
        if not children:
            # They have all gone, and the next child may want it to themselves.
            if sharing.device(request.session):
                sessions.sign_out(request)
            return send_away(request, redirect("classroom:join"))
        if not request.headers.get("HX-Request"):
            sessions.keep_alive(request.session)
        answer_in(sharing.common_language(children))
        return view(request, children=children, **kwargs)

    return checked


def player_required(view: View) -> View:
    """`student_required`, for a game's routes, which a shared device may use as well.

    Its requests name one of its children. Only a whole page may leave that unsaid.
    """
    on_their_own = student_required(view)

    @wraps(view)
    def checked(request: StudentRequest, game_id: int) -> HttpResponseBase:
        session = request.session
        if not (sharing.device(session) and (children := sharing.students(session))):
            return on_their_own(request, game_id=game_id)
        # A game that is played alone is a check, and its results are that child's own.
        card_games = [name for name, entry in catalogue.entries().items() if not entry.played_alone]
        at_game = children.filter(seats__game=game_id, seats__game__rules_name__in=card_games)
        seated = list(at_game.order_by("seats__left", "pk"))
        if not seated:
            raise Http404
        named = request.headers.get("X-Student") or request.GET.get("as")
        student = next((each for each in seated if str(each.pk) == named), None)
        is_a_page = request.method != "POST" and not request.headers.get("HX-Request")
        if is_a_page:
            sessions.keep_alive(request.session)
        elif student is None:
            return send_away(request, redirect("games:play", game_id))
        request.student = student or seated[0]
        answer_in(request.student.language)
        return view(request, game_id=game_id)

    return checked
