"""An assignment's deck, to print and cut out."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import TeacherRequest
from games.assignments import decks
from games.assignments.views import teaches_assignment
from games.models import Assignment

# Four by four fits both A4 and Letter.
CARDS_A_SHEET = 16


@require_safe
@teaches_assignment
def deck(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    if not assignment.entry.has_deck:
        raise Http404
    cards = decks.cards_of(assignment)
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "entry": assignment.entry,
        "size": len(cards),
        "sheets": [cards[at : at + CARDS_A_SHEET] for at in range(0, len(cards), CARDS_A_SHEET)],
    }
    return render(request, "games/paper.html", context)
