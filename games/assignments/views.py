"""A teacher's pages for setting work and seeing who has done it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from classroom import rolls
from classroom.access import TeacherRequest, View, teacher_required, teaches_class
from classroom.form_pages import ask_first, posted, reporting
from classroom.locks import lock
from classroom.models import SchoolClass
from classroom.signing_in import addresses
from games.assignments import actions, decks
from games.assignments.deck_form import DeckForm
from games.assignments.forms import AssignmentForm, CopyForm, prefilled_form
from games.assignments.progress import count_by_status, progress_of, status_counts
from games.assignments.titles import told_apart
from games.models import Assignment
from games.rules.protocol import Deck


def teaches_assignment(view: Callable[..., HttpResponse]) -> View:
    """Turns the URL's `assignment_id` into `assignment`, for its class's teachers only."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, assignment_id: int, **kwargs: Any) -> HttpResponse:
        mine = Assignment.objects.filter(school_class__teachers=request.user, free_play=False)
        assignment = get_object_or_404(mine.select_related("school_class"), pk=assignment_id)
        return view(request, assignment=assignment, **kwargs)

    return checked


def _among_its_class(assignment: Assignment) -> str:
    """Its title as the list of assignments shows it."""
    listed = assignment.school_class.assignments.filter(listed=True)
    return told_apart(listed).get(assignment, assignment.title)


@require_safe
@teaches_class
def assignments(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    listed = school_class.assignments.filter(listed=True)
    current = [each for each in listed if not each.closed]
    titles = told_apart(listed)
    counts = status_counts(current, rolls.everyone(school_class))
    context = {
        "school_class": school_class,
        "current": [(each, titles[each], counts[each]) for each in current],
        "closed": [(each, title) for each, title in titles.items() if each.closed],
        "today": timezone.localdate(),
    }
    return render(request, "games/assignments/list.html", context)


@require_safe
@teaches_assignment
def assignment_page(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    progress = progress_of([assignment], rolls.everyone(assignment.school_class))[assignment.pk]
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "progress": progress,
        "counts": count_by_status(progress),
        "link": addresses.join_url(request)
        + reverse("games:assignment_link", args=[assignment.pk]),
        "today": timezone.localdate(),
    }
    return render(request, "games/assignments/assignment.html", context)


@teaches_class
def new(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    return _fill_in(request, prefilled_form(posted(request), school_class, request.GET))


@teaches_assignment
def edit(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    chosen = list(assignment.students.values_list("pk", flat=True))
    return _fill_in(request, AssignmentForm(posted(request), assignment, chosen))


def _fill_in(request: TeacherRequest, form: AssignmentForm) -> HttpResponse:
    if form.is_valid():
        messages.success(request, _("The assignment is saved."))
        if form.assignment.deck and {"focus", "times_tables", "families"} & set(form.changed_data):
            messages.warning(request, _("It has your own deck, so the new focus adds no cards."))
        return redirect("games:assignment", form.save().pk)
    context = {
        "school_class": form.assignment.school_class,
        "form": form,
        "games": [(entry, form.house_rules[entry.name]) for entry in form.entries],
        "in_school_only": not settings.ON_THE_INTERNET,
        "time_zone": timezone.get_current_timezone_name(),
    }
    return render(request, "games/assignments/form.html", context)


@teaches_assignment
def edit_deck(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    if not assignment.entry.has_deck:
        raise Http404
    if "standard" in request.POST:
        return _save_deck(request, assignment, ())
    form = DeckForm(posted(request), assignment)
    warnings = []
    if form.is_valid():
        warnings = [] if "anyway" in request.POST else decks.warnings(assignment, form.deck)
    if form.is_valid() and not warnings:
        with transaction.atomic():
            # The bots' trial takes a moment, in which a co-teacher may have saved.
            lock(assignment.school_class)
            assignment.refresh_from_db(fields=["deck"])
            form = DeckForm(request.POST, assignment)
            if form.is_valid():
                return _save_deck(request, assignment, form.deck)
    context = {
        "school_class": assignment.school_class,
        "assignment": assignment,
        "form": form,
        "warnings": warnings,
    }
    return render(request, "games/assignments/deck.html", context)


def _save_deck(request: TeacherRequest, assignment: Assignment, deck: Deck) -> HttpResponse:
    assignment.deck = list(deck)
    assignment.save(update_fields=["deck"])
    messages.success(request, _("The deck is saved. It will be used from the next deal."))
    return redirect("games:assignment", assignment.pk)


@teaches_assignment
def copy(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    form = CopyForm(posted(request), request.user)
    if form.is_valid():
        copied = actions.copy(assignment, form.cleaned_data["school_class"])
        messages.success(request, _("Here is the copy, set for the whole class."))
        return redirect("games:assignment", copied.pk)
    context = {"school_class": assignment.school_class, "assignment": assignment, "form": form}
    return render(request, "games/assignments/copy.html", context)


@teaches_assignment
def close(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    url = reverse("games:assignment", args=[assignment.pk])
    if request.method == "POST":
        with reporting(request, _("The assignment is closed.")):
            actions.close(assignment)
        return redirect(url)
    consequences = [
        _("It leaves the students’ Home page, and any game of it that is under way stops."),
        _("Every answer is kept, and you can open it again."),
    ]
    title = _("Close “%(title)s”?") % {"title": _among_its_class(assignment)}
    return ask_first(request, title, consequences, button=_("Close it"), cancel_url=url)


@require_POST
@teaches_assignment
def reopen(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    actions.reopen(assignment)
    messages.success(request, _("The assignment is open again."))
    return redirect("games:assignment", assignment.pk)


@teaches_assignment
def delete(request: TeacherRequest, assignment: Assignment) -> HttpResponse:
    if request.method == "POST":
        with reporting(request, _("The assignment is deleted.")):
            actions.delete(assignment)
        return redirect("games:assignments", assignment.school_class_id)
    consequences = [_("It cannot be brought back.")]
    if games := assignment.games.count():
        consequences += [
            ngettext(
                "Its %(games)d game goes too, and the answers in it leave the reports.",
                "Its %(games)d games go too, and the answers in them leave the reports.",
                games,
            )
            % {"games": games},
            _("To keep those answers, close the assignment instead."),
        ]
    title = _("Delete “%(title)s”?") % {"title": _among_its_class(assignment)}
    url = reverse("games:assignment", args=[assignment.pk])
    return ask_first(request, title, consequences, button=_("Delete it"), cancel_url=url)
