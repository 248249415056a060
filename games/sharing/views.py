"""A shared device's own pages: who is playing, and what they can play."""

from hashlib import sha256
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classroom.models import Student
from classroom.signing_in import sharing
from games.assignments.titles import told_apart
from games.entry import Entry
from games.lessons import controls
from games.live import presence
from games.sharing import playing
from games.sharing.access import device_required

MOST_ASSIGNMENTS = 6


class Offer(NamedTuple):
    title: str
    entry: Entry
    url: str
    is_begun: bool


@require_safe
@device_required
def together(request: HttpRequest, children: list[Student]) -> HttpResponse:
    """The device's Home. Its polling keeps the children on the register, and finds their game."""
    if not request.session.get(sharing.READY):
        return _go_to(request, reverse("games:sharers"))
    presence.mark_seen([child.pk for child in children])
    lesson = playing.lesson_for(children)
    if lesson and (game := controls.follow_together(lesson, children)):
        return _go_to(request, reverse("games:play", args=[game.pk]))

    offers = [] if lesson else _offers(children)
    shown = sha256(repr([children, [each.url for each in offers]]).encode()).hexdigest()[:16]
    if request.headers.get("HX-Request"):
        is_current = request.GET.get("shown") == shown
        return HttpResponse(status=204) if is_current else _go_to(request, request.path)
    context = {"children": children, "offers": offers, "shown": shown}
    return render(request, "games/sharing/together.html", context)


def _offers(children: list[Student]) -> list[Offer]:
    begun = [game.assignment for game in playing.unfinished(children)]
    begun_freely = [each.rules_name for each in begun if each.free_play]
    titles = told_apart(playing.open_to_all(children)[:MOST_ASSIGNMENTS])
    set_work = [
        Offer(title, each.entry, reverse("games:start_together", args=[each.pk]), each in begun)
        for each, title in titles.items()
    ]
    return set_work + [
        Offer(
            str(entry.title),
            entry,
            reverse("games:free_play_together", args=[entry.name]),
            entry.name in begun_freely,
        )
        for entry in playing.free_games(children)
    ]


@device_required
def sharers(request: HttpRequest, children: list[Student]) -> HttpResponse:
    """Who is playing. A POST says that they are all here."""
    # One whose friends have left may still finish the game.
    can_play = len(children) >= sharing.FEWEST or request.session.get(sharing.READY)
    if request.method == "POST" and can_play:
        request.session[sharing.READY] = True
        return redirect("games:together")
    context = {"children": children, "can_play": can_play, "has_room": len(children) < sharing.MOST}
    return render(request, "games/sharing/sharers.html", context)


@require_POST
@device_required
def take_off(request: HttpRequest, children: list[Student], student_id: int) -> HttpResponse:
    for child in children:
        if child.pk == student_id:
            playing.take_off(child)
    return redirect("games:sharers")


@require_POST
@device_required
def start(request: HttpRequest, children: list[Student], assignment_id: int) -> HttpResponse:
    for assignment in [] if playing.lesson_for(children) else playing.open_to_all(children):
        if assignment.pk == assignment_id:
            return redirect("games:play", playing.play(children, assignment).pk)
    return redirect("games:together")


@require_POST
@device_required
def start_freely(request: HttpRequest, children: list[Student], rules_name: str) -> HttpResponse:
    for entry in [] if playing.lesson_for(children) else playing.free_games(children):
        if entry.name == rules_name:
            return redirect("games:play", playing.play_freely(children, entry).pk)
    return redirect("games:together")


def _go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.headers.get("HX-Request") else redirect(url)
