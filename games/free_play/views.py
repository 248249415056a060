from collections.abc import Mapping

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.access import StudentRequest, TeacherRequest, student_required, teaches_class
from classroom.limits import Refused
from classroom.models import SchoolClass
from games import catalogue
from games.entry import Entry
from games.free_play import actions
from games.rules.protocol import BotLevel, Focus


@require_POST
@student_required
def start(request: StudentRequest, rules_name: str) -> HttpResponse:
    """With no `level`, the child plays classmates."""
    entry = catalogue.entries().get(rules_name)
    if entry is None:
        raise Http404
    level = next((each for each in BotLevel if each == request.POST.get("level")), None)
    picked = request.POST.get("deck")
    cards = {"deck": picked} if any(deck.name == picked for deck in entry.ready_decks) else {}
    return go_and_play(request, entry, level, Focus(), cards)


def go_and_play(
    request: StudentRequest,
    entry: Entry,
    level: BotLevel | None,
    focus: Focus,
    house_rules: Mapping[str, object],
) -> HttpResponse:
    """To the game, or else Home, which leads on to a lesson or says what was wrong."""
    try:
        if game := actions.start(request.student, entry, level, focus, house_rules):
            return redirect("games:play", game.pk)
    except Refused as refusal:
        messages.info(request, str(refusal))
    return redirect("games:home")


@require_POST
@teaches_class
def class_settings(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    actions.set_for_class(
        school_class,
        free_play="free_play" in request.POST,
        sounds_in_lessons="sounds_in_lessons" in request.POST,
        open_hands="open_hands" in request.POST,
    )
    messages.success(request, _("The settings for play are saved."))
    return redirect("classroom:class_settings", school_class.pk)
