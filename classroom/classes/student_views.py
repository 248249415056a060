"""One student through the year."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import rolls
from classroom.access import TeacherRequest, teaches_class, teaches_student
from classroom.audit.recording import record
from classroom.classes import choices, students
from classroom.classes.forms import MergeForm, MoveForm, StudentForm
from classroom.classes.merging import merge_students
from classroom.form_pages import ask_first, posted, reporting
from classroom.limits import Refused
from classroom.models import Action, SchoolClass, Student
from classroom.signing_in.throttle import SECRETS


def _student_url(student: Student) -> str:
    return reverse("classroom:student", args=[student.pk])


def _unmistakably(student: Student) -> str:
    """Their full name, and more if a classmate has it too."""
    return dict(choices.students(students.listed_in(student.school_class)))[student]


@teaches_student
def student_page(request: TeacherRequest, student: Student) -> HttpResponse:
    # A copy, so that a name which is refused does not show in the heading as if saved.
    form = StudentForm(posted(request), instance=copy(student))
    if form.is_valid():
        students.save_details(form.instance)
        messages.success(request, _("Saved."))
        return redirect(_student_url(student))
    if not (student.archived or student.school_class.archived):
        record(request.user, Action.Kind.SAW_SECRETS, student.school_class, student)
    context = {
        "student": student,
        "name": _unmistakably(student),
        "school_class": student.school_class,
        "form": form,
        "locked": SECRETS.waiting([student.pk]),
    }
    return render(request, "classroom/student.html", context)


@teaches_student
@require_POST
def unlock(request: TeacherRequest, student: Student) -> HttpResponse:
    students.unlock(student)
    messages.success(request, _("%s can try again now.") % student.display_name)
    return redirect(_student_url(student))


@teaches_student
def reset_secret(request: TeacherRequest, student: Student) -> HttpResponse:
    if request.method == "POST":
        students.reset_secret(student)
        messages.success(request, _("Here is the new secret. Print a new card."))
        return redirect(_student_url(student))
    return ask_first(
        request,
        _("Give %s a new secret?") % _unmistakably(student),
        [
            _("The old secret and the old card stop working, as does a linked school account."),
            _("They are signed out on every device. Their progress stays."),
        ],
        button=_("Make a new secret"),
        cancel_url=_student_url(student),
    )


@teaches_class
def move(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = MoveForm(posted(request), school_class, request.user, request.GET.getlist("student"))
    if form.is_valid():
        moving, destination = list(form.cleaned_data["students"]), form.cleaned_data["destination"]
        try:
            students.move_students([one for one in moving if one not in form.doubles], destination)
            for duplicate, kept in form.doubles.items():
                merge_students(kept, duplicate)
                record(request.user, Action.Kind.MERGED, destination, kept)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            moved = ngettext(
                "%d student has moved here. Print their new card.",
                "%d students have moved here. Print their new cards.",
                len(moving),
            )
            messages.success(request, moved % len(moving))
            return redirect("classroom:class", destination.pk)
    return render(request, "classroom/move.html", {"school_class": school_class, "form": form})


@teaches_class
def withdraw(request: TeacherRequest, school_class: SchoolClass, student_id: int) -> HttpResponse:
    student = get_object_or_404(rolls.ever_in(school_class), pk=student_id)
    names = {"name": student.full_name, "class": school_class.name}
    way_back = reverse("classroom:class", args=[school_class.pk])
    if request.method == "POST":
        with reporting(request, _("%(name)s is no longer in %(class)s.") % names):
            students.withdraw(student, school_class)
        return redirect(way_back)
    return ask_first(
        request,
        _("Take %(name)s out of %(class)s?") % names,
        [
            _("They stay in %s, with the same card.") % student.school_class.name,
            _("This class keeps what they have done so far, and sees nothing later."),
        ],
        button=_("Take them out"),
        cancel_url=way_back,
    )


@teaches_student
def merge(request: TeacherRequest, student: Student) -> HttpResponse:
    """Choose the other record, see the two side by side, and then confirm."""
    form = MergeForm(posted(request) or request.GET or None, student, request.user)
    other = form.cleaned_data["other"] if form.is_valid() else None
    if other and request.method == "POST":
        with reporting(request, _("The two records are now one. This card is the one to keep.")):
            merge_students(student, other)
            record(request.user, Action.Kind.MERGED, student.school_class, student)
        return redirect(_student_url(student))
    context = {
        "student": student,
        "school_class": student.school_class,
        "form": form,
        "other": other,
        "records": [student, other],
    }
    return render(request, "classroom/merge.html", context)


@teaches_student
def archive(request: TeacherRequest, student: Student) -> HttpResponse:
    if request.method == "POST":
        students.archive_student(student)
        messages.success(request, _("%s is archived.") % student.display_name)
        return redirect("classroom:class", student.school_class_id)
    return ask_first(
        request,
        _("Archive %s?") % _unmistakably(student),
        [
            _("They leave any game they are in, and can no longer sign in."),
            _("Nothing is deleted, and you can restore them at any time."),
        ],
        button=_("Archive"),
        cancel_url=_student_url(student),
    )


@teaches_student
@require_POST
def restore(request: TeacherRequest, student: Student) -> HttpResponse:
    with reporting(request, _("%s is back, with the same card.") % student.display_name):
        students.restore_student(student)
    return redirect(_student_url(student))


@teaches_student
def erase(request: TeacherRequest, student: Student) -> HttpResponse:
    if request.method == "POST":
        students.erase_student(student)
        record(request.user, Action.Kind.ERASED, student.school_class)
        messages.success(request, _("The student has been erased."))
        return redirect("classroom:class", student.school_class_id)
    return ask_first(
        request,
        _("Erase %s for good?") % _unmistakably(student),
        [
            _("They are in %s, and leave every class’s reports, past years’ too.")
            % student.school_class.name,
            _("Their name, school id, secret, answers and progress are deleted."),
            _("Games they played with others stay, with no name on their seat."),
            _("Backups, and files that were downloaded earlier, are not changed."),
            _("This cannot be undone. If anyone needs a copy, export their data first."),
        ],
        button=_("Erase for good"),
        cancel_url=_student_url(student),
    )
