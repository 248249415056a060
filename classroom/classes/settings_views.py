"""A class's name, code and teachers, and the end of its year."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import rolls
from classroom.access import TeacherRequest, teaches_class
from classroom.accounts.forms import ChooseTeacherForm
from classroom.audit.recording import record
from classroom.classes import choices, school_classes
from classroom.classes.forms import ClassDetailsForm, ClassNameForm
from classroom.form_pages import ask_first, posted, reporting
from classroom.models import Action, Enrolment, SchoolClass, Teacher


def _settings_url(school_class: SchoolClass) -> str:
    return reverse("classroom:class_settings", args=[school_class.pk])


@teaches_class
def class_settings(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    details = {"name": school_class.name, "year": school_class.year}
    form_type = ClassNameForm if school_class.is_set else ClassDetailsForm
    name_form = form_type(posted(request, "name"), initial=details)
    if name_form.is_valid():
        school_classes.rename(school_class, name_form.cleaned_data["name"])
        if "year" in request.POST:
            school_classes.set_year(school_class, name_form.cleaned_data.get("year"))
        messages.success(request, _("Saved."))
        return redirect(_settings_url(school_class))

    colleagues = Teacher.objects.exclude(classes=school_class)
    teacher_form = ChooseTeacherForm(posted(request, "teacher"), colleagues, _("Add a co-teacher"))
    if teacher_form.is_valid():
        teacher = teacher_form.cleaned_data["teacher"]
        school_classes.add_co_teacher(school_class, teacher)
        record(request.user, Action.Kind.ADDED_TEACHER, school_class, colleague=teacher)
        messages.success(request, _("%(name)s now teaches this class.") % {"name": teacher.name})
        return redirect(_settings_url(school_class))

    context = {
        "school_class": school_class,
        "teachers": sorted(school_class.teachers.all(), key=Teacher.alphabetically),
        "name_form": name_form,
        "teacher_form": teacher_form if colleagues.exists() else None,
    }
    return render(request, "classroom/class_settings.html", context)


@teaches_class
def remove_co_teacher(
    request: TeacherRequest, school_class: SchoolClass, teacher_id: int
) -> HttpResponse:
    teacher = get_object_or_404(school_class.teachers, pk=teacher_id)
    names = {"teacher": teacher.name, "class": school_class.name}
    if request.method == "POST":
        with reporting(request, _("%(teacher)s no longer teaches %(class)s.") % names):
            school_classes.remove_co_teacher(school_class, teacher)
            record(request.user, Action.Kind.TOOK_OFF_TEACHER, school_class, colleague=teacher)
        left = teacher == request.user
        return redirect("classroom:classes" if left else _settings_url(school_class))
    return ask_first(
        request,
        _("Take %(teacher)s off %(class)s?") % names,
        [
            _("They will no longer see its students, lessons or reports."),
            _("Any of the class’s teachers can add them again."),
        ],
        button=_("Take them off"),
        cancel_url=_settings_url(school_class),
    )


@teaches_class
def change_code(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method == "POST":
        school_classes.change_code(school_class)
        messages.success(request, _("The new code is %s.") % school_class.spaced_code)
        return redirect("classroom:class", school_class.pk)
    return ask_first(
        request,
        _("Change the class code?"),
        [
            _("The code %s stops working, and printed cards show it.") % school_class.spaced_code,
            _("Secrets and the QR codes on the cards still work. Nobody is signed out."),
        ],
        button=_("Change the code"),
        cancel_url=_settings_url(school_class),
    )


@teaches_class
def change_secrets(request: TeacherRequest, school_class: SchoolClass, kind: str) -> HttpResponse:
    if request.method == "POST":
        school_classes.change_secret_kind(school_class, kind)
        messages.success(request, _("Everyone has a new secret. Print the new cards."))
        return redirect("classroom:cards", school_class.pk)
    to_words = kind == SchoolClass.SecretKind.WORDS
    return ask_first(
        request,
        _("Change to word secrets?") if to_words else _("Change to picture secrets?"),
        [
            _("Every student gets a new secret, and is signed out."),
            _("All the printed cards stop working, so you will need to print new ones."),
        ],
        button=_("Change every secret"),
        cancel_url=_settings_url(school_class),
    )


@teaches_class
def archive_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method == "POST":
        school_classes.archive_class(school_class)
        messages.success(request, _("%s is archived.") % school_class.name)
        return redirect("classroom:classes")
    return ask_first(
        request,
        _("Archive %s?") % school_class.name,
        [
            _("Its students carry on in their own classes. You see nothing that they do later.")
            if school_class.is_set
            else _("Its students are signed out, and its code and cards stop working."),
            *_who_else_is_locked_out(school_class),
            _("Nothing is deleted. You can still read its reports, and restore it at any time."),
        ],
        button=_("Archive the set") if school_class.is_set else _("Archive the class"),
        cancel_url=_settings_url(school_class),
    )


def _who_else_is_locked_out(school_class: SchoolClass) -> list[str]:
    """A child signs in through their home class, whichever class's work they have come for."""
    elsewhere = Enrolment.objects.filter(ended_at=None, school_class__archived=False)
    elsewhere = elsewhere.exclude(school_class=school_class)
    in_two = school_class.students.filter(pk__in=elsewhere.values("student"))
    names = [name for _student, name in choices.students(in_two)]
    warning = ngettext(
        "%(names)s is in a set or another class too, and could not sign in there either. "
        "Move them first.",
        "%(names)s are in a set or another class too, and could not sign in there either. "
        "Move them first.",
        len(names),
    )
    return [warning % {"names": "; ".join(names)}] if names else []


@teaches_class
@require_POST
def restore_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    school_classes.restore_class(school_class)
    messages.success(request, _("The class is back, with the same code and cards."))
    return redirect("classroom:class", school_class.pk)


@teaches_class
def delete_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method == "POST":
        school_classes.delete_class(school_class)
        record(request.user, Action.Kind.DELETED_CLASS)
        messages.success(request, _("%s has been deleted.") % school_class.name)
        return redirect("classroom:classes")
    return ask_first(
        request,
        _("Delete %(name)s (%(code)s) for good?")
        % {"name": school_class.name, "code": school_class.spaced_code},
        _what_deleting_does(school_class),
        button=_("Delete the set for good")
        if school_class.is_set
        else _("Delete the class for good"),
        cancel_url=_settings_url(school_class),
    )


def _what_deleting_does(school_class: SchoolClass) -> list[str]:
    erased = [name for _student, name in choices.students(school_classes.only_in(school_class))]
    staying = rolls.ever_in(school_class).count() - len(erased)
    rehomed = school_class.students.count() - len(erased)
    erasing = ngettext(
        "%(size)d student is erased, with every answer they gave, as they have no other class: "
        "%(names)s.",
        "%(size)d students are erased, with every answer they gave, as they have no other class: "
        "%(names)s.",
        len(erased),
    ) % {"size": len(erased), "names": "; ".join(erased)}
    consequences = [erasing if erased else _("No student is erased.")]
    if staying:
        keeping = ngettext(
            "%d student has another class, and keeps the games and answers from this one.",
            "%d students have another class, and keep the games and answers from this one.",
            staying,
        )
        consequences.append(keeping % staying)
    if rehomed:
        new_cards = ngettext(
            "%d of them signs in with this class’s code, and will need a new card.",
            "%d of them sign in with this class’s code, and will need new cards.",
            rehomed,
        )
        consequences.append(new_cards % rehomed)
    return [
        *consequences,
        _("The class’s reports, assignments and lessons go, and so do all its other games.")
        if staying
        else _("The class’s reports, assignments, lessons and games go."),
        _("This cannot be undone. To keep the history, archive the class instead."),
    ]
