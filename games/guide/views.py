"""The guide's page, and the route that answers its moves. Both are public, as the rules are."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from classroom.languages import answer_in
from classroom.models import Student
from classroom.signing_in import sharing
from classroom.signing_in.sessions import keep_alive, signed_in_student
from games import catalogue
from games.engine import messages
from games.engine.refusals import MoveRefused
from games.engine.stored import from_json
from games.guide import board, offers
from games.guide.scenes import Scene
from games.models import Assignment


@require_safe
def page(request: HttpRequest, rules_name: str) -> HttpResponse:
    """`?step=` opens a later step, and `?then=` names the assignment to play afterwards."""
    opening, entry = _opening(rules_name), catalogue.entries()[rules_name]
    places = {str(place + 1): place for place in range(len(opening.guide.steps))}
    scene = opening.on_to(places.get(request.GET.get("step", ""), 0))
    student = _learner(request)
    context = {
        "entry": entry,
        "screen": f"{entry.templates}screen.html",
        "board": board.render(scene),
    }
    if student:
        if not offers.is_free_to_learn(student):
            return redirect("games:home")
        request.student = student  # type: ignore[attr-defined]
        context["assignment"] = _open_assignment(student, request.GET.get("then", ""))
    return render(request, "games/guide/page.html", context)


@require_POST
def move(request: HttpRequest, rules_name: str) -> HttpResponse:
    opening = _opening(rules_name)
    if _learner(request):
        keep_alive(request.session)
    try:
        message = messages.read(request.read(messages.MAX_BYTES + 1))
        if not isinstance(message, messages.Message) or message.move is None:
            return HttpResponse(status=204)
        answers, place = divmod(message.prompt, board.MOST_STEPS)
        if place >= len(opening.guide.steps) - 1:
            raise MoveRefused("over")
        scene = _answered(opening.on_to(place), message.move)
    except MoveRefused as refusal:
        return HttpResponse(refusal.as_html(), status=400)
    return HttpResponse(board.render(scene, answers + 1))


def _learner(request: HttpRequest) -> Student | None:
    """Who is signed in on their own, if anyone. It also sets the language."""
    student = signed_in_student(request.session)
    answer_in(sharing.common_language([student] if student else sharing.students(request.session)))
    return student


def _opening(rules_name: str) -> Scene:
    entry = catalogue.entries().get(rules_name)
    if entry is None or entry.guide is None:
        raise Http404
    return Scene(entry.rules, entry.guide, 0, entry.guide.deal)


def _answered(scene: Scene, sent: object) -> Scene:
    if scene.step.asks is None:
        return scene.next()
    try:
        return scene.answer(from_json(sent, scene.rules.move_type))
    except msgspec.ValidationError:
        raise MoveRefused("malformed") from None


def _open_assignment(student: Student, wanted: str) -> Assignment | None:
    open_now = Assignment.objects.open_to(student, timezone.localdate())
    return next((each for each in open_now if str(each.pk) == wanted), None)
