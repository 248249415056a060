"""A child's own collection. No route leads to anybody else's."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import StudentRequest, student_required
from games.collection import actions, counting
from games.collection.earning import FEATHERS_FOR_A_BEST_DAY
from games.collection.prizes import PRIZES, Kind, Prize, plain
from games.lessons import controls
from games.models import Collection
from games.rules.times_tables import TIMES_TABLES


@require_safe
@student_required
def page(request: StudentRequest) -> HttpResponse:
    collection = counting.count(request.student)
    facts = collection.earnings.facts
    grid = {
        row: [(row * n, (min(row, n), max(row, n)) in facts) for n in TIMES_TABLES]
        for row in TIMES_TABLES
    }
    context = {
        "collection": collection,
        "shelves": {kind: _shelf(collection, kind) for kind in Kind},
        "for_a_best_day": FEATHERS_FOR_A_BEST_DAY,
        "grid": grid,
        "squares": len(TIMES_TABLES) ** 2,
        "filled": sum(is_filled for row in grid.values() for _product, is_filled in row),
    }
    return render(request, "games/collection/page.html", context)


def _shelf(collection: Collection, kind: Kind) -> list[tuple[Prize, bool, bool]]:
    """Each prize, whether it is theirs, and whether it is in use."""
    prizes = [prize for prize in PRIZES.values() if prize.kind == kind]
    return [
        (prize, collection.has(prize), getattr(collection, kind) == prize.key)
        for prize in [plain(kind), *prizes]
    ]


@require_POST
@student_required
def choose(request: StudentRequest) -> HttpResponse:
    plain_ones = {kind.value: plain(kind) for kind in Kind}
    prize = (PRIZES | plain_ones).get(request.POST.get("prize", ""))
    if not (prize and actions.use(request.student, prize)):
        messages.info(request, _("Play some more to earn your next prize."))
    return redirect("games:collection")


@require_safe
@student_required
def news(request: StudentRequest) -> HttpResponse:
    """For the sign at the end of a game. `had` is their feathers when its page was opened."""
    collection = counting.count(request.student)
    try:
        gained = max(collection.earnings.feathers - int(request.GET.get("had", "")), 0)
    except ValueError:
        gained = 0
    context = {
        "collection": collection,
        "gained": gained,
        "in_lesson": controls.lesson_for(request.student) is not None,
    }
    return render(request, "games/collection/news.html", context)


@require_POST
@student_required
def sound(request: StudentRequest) -> HttpResponse:
    actions.mute(request.student, muted="sound" not in request.POST)
    return HttpResponse(status=204)
