"""An assignment's deck, to print and cut out."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from classroom.access import TeacherRequest, teacher_required
from games import catalogue
from games.models import Assignment
from games.rules.protocol import Focus
from games.stored import from_json

# Four by four fits both A4 and Letter.
CARDS_A_SHEET = 16
GROUP_SIZE = 4


@require_safe
@teacher_required
def deck(request: TeacherRequest, assignment_id: int) -> HttpResponse:
    assignment = get_object_or_404(
        Assignment, pk=assignment_id, school_class__teachers=request.user
    )
    entry = catalogue.GAMES[assignment.rules_name]
    if entry.solo:
        raise Http404
    focus = Focus(tuple(assignment.focus_times_tables), tuple(assignment.focus_families))
    house_rules = from_json(assignment.house_rules, entry.rules.house_rules_type)
    cards = sorted(
        assignment.deck or entry.rules.deck(house_rules, [focus] * GROUP_SIZE),
        key=lambda card: (not card.isdigit(), card.zfill(3)),
    )
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "entry": entry,
        "size": len(cards),
        "sheets": [cards[at : at + CARDS_A_SHEET] for at in range(0, len(cards), CARDS_A_SHEET)],
    }
    return render(request, "games/paper.html", context)
