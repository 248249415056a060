from django import template
from django.utils.translation import gettext

from classroom.models import SchoolClass
from games import catalogue
from games.assignments.progress import Status
from games.assignments.titles import chosen_focus
from games.entry import Entry
from games.models import Assignment

register = template.Library()

TONES = {Status.DONE: "success", Status.STARTED: "info", Status.LATE: "error"}


@register.filter
def focus_in_words(assignment: Assignment) -> str:
    if assignment.focus_on_needs:
        return gettext("What each student needs")
    return chosen_focus(assignment)


@register.filter
def tone(status: Status) -> str:
    """The class that colours a status's badge."""
    return TONES.get(status, "")


@register.inclusion_tag("games/rules_links.html")
def rules_links() -> dict[str, list[Entry]]:
    return {"card_games": [entry for entry in catalogue.entries().values() if entry.has_rules_page]}


@register.inclusion_tag("games/results_links.html")
def results_links(school_class: SchoolClass) -> dict[str, object]:
    """To the page of results of each game that has one, once the class has met the game."""
    met = set(school_class.assignments.order_by().values_list("rules_name", flat=True).distinct())
    entries = [entry for entry in catalogue.entries().values() if entry.has_results_page]
    return {"school_class": school_class, "entries": [each for each in entries if each.name in met]}
