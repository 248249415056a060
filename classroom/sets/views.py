"""Making a set, choosing its children, and answering another teacher's request for one."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, teacher_required, teaches_class, teaches_student
from classroom.classes import students
from classroom.form_pages import ask_first, posted, reporting
from classroom.limits import Refused
from classroom.models import SchoolClass, Student
from classroom.sets import actions
from classroom.sets.forms import ChooseForm, NewSetForm, TickedRequestsForm
from classroom.sorting import sort_key


@teacher_required
def new_set(request: TeacherRequest) -> HttpResponse:
    form = NewSetForm(posted(request))
    if form.is_valid():
        made = actions.make_set(request.user, form.cleaned_data["name"])
        return redirect("classroom:choose_for_set", made.pk)
    return render(request, "classroom/sets/new.html", {"form": form})


@teaches_class
def choose(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if not school_class.is_set:
        return redirect("classroom:add_students", school_class.pk)
    form = ChooseForm(posted(request), school_class, request.user)
    if form.is_valid():
        try:
            with _telling_of_new_short_names(request):
                children = list(form.cleaned_data["students"])
                _tell_of(request, actions.choose(request.user, school_class, children))
        except Refused as refusal:
            form.add_error("students", str(refusal))
        else:
            return redirect("classroom:class", school_class.pk)
    context = {"school_class": school_class, "form": form, "offers": form.offers()}
    return render(request, "classroom/sets/choose.html", context)


def _tell_of(request: TeacherRequest, chosen: actions.Chosen) -> None:
    if size := len(chosen.joined):
        joined = ngettext("%d student has joined.", "%d students have joined.", size)
        messages.success(request, joined % size)
    if size := len(chosen.asked_for):
        asked = ngettext(
            "You have asked for %d student. Their teacher will see it on their Classes page.",
            "You have asked for %d students. Their teachers will see it on their Classes page.",
            size,
        )
        messages.info(request, asked % size)


@contextmanager
def _telling_of_new_short_names(request: TeacherRequest) -> Iterator[None]:
    """Two children called Sam S. who meet in a set must be told apart, in their classes too."""
    names = Student.objects.values_list("pk", "display_name")
    before = dict(names)
    yield
    for pk, name in names.all():
        if before.get(pk, name) != name:
            words = _("%(was)s is now shown as %(name)s, because of a namesake. Their card works.")
            messages.info(request, words % {"was": before[pk], "name": name})


@teaches_class
@require_POST
def forget_requests(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    """The set's teacher withdraws a request, or has seen that it was declined."""
    form = TickedRequestsForm(request.POST)
    if form.is_valid():
        school_class.requests.filter(pk__in=form.cleaned_data["requests"]).delete()
    return redirect("classroom:class", school_class.pk)


@teacher_required
def requests(request: TeacherRequest) -> HttpResponse:
    form = TickedRequestsForm(posted(request))
    if form.is_valid():
        try:
            _answer(request, form.cleaned_data["requests"], allow="allow" in request.POST)
        except Refused as refusal:
            messages.error(request, str(refusal))
        more = actions.waiting_for(request.user).exists()
        return redirect("classroom:set_requests" if more else "classroom:classes")
    if form.is_bound:
        messages.error(request, _("Tick at least one student."))

    own = set(request.user.classes.all())
    by_set = defaultdict(list)
    waiting = actions.waiting_for(request.user)
    for each in waiting.select_related("school_class", "student__school_class").order_by("pk"):
        child = each.student
        name = child.full_name if child.school_class in own else child.display_name
        by_set[each.school_class].append((each, name))
    asking = [
        (a_set, sorted(wanted, key=lambda pair: sort_key(pair[1])))
        for a_set, wanted in by_set.items()
    ]
    return render(request, "classroom/sets/requests.html", {"asking": asking})


def _answer(request: TeacherRequest, request_ids: list[int], *, allow: bool) -> None:
    with _telling_of_new_short_names(request):
        size = actions.answer(request.user, request_ids, allow=allow)
        if not size:
            messages.info(request, _("That had been answered or withdrawn already."))
        elif allow:
            done = ngettext(
                "%d student has joined the set.", "%d students have joined the set.", size
            )
            messages.success(request, done % size)
        else:
            messages.success(request, _("The set’s teacher will see that you said no."))


@teaches_student
def take_back(request: TeacherRequest, student: Student, set_id: int) -> HttpResponse:
    """A child's own teacher takes back their leave."""
    ever_in = student.enrolments.values("school_class")
    a_set = get_object_or_404(SchoolClass, pk=set_id, is_set=True, pk__in=ever_in)
    names = {"name": student.full_name, "class": a_set.name}
    way_back = reverse("classroom:student", args=[student.pk])
    if request.method == "POST":
        with reporting(request, _("%(name)s is no longer in %(class)s.") % names):
            students.withdraw(student, a_set)
        return redirect(way_back)
    return ask_first(
        request,
        _("Take %(name)s out of %(class)s?") % names,
        [
            _("They keep everything that they did there."),
            _("The set’s teachers keep their report as it stands, and see nothing later."),
        ],
        button=_("Take them out"),
        cancel_url=way_back,
    )
