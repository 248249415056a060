"""The admin's pages: teachers, invitations and the school's settings."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import clock
from classroom.access import TeacherRequest, admin_required
from classroom.accounts import teachers
from classroom.accounts.forms import ChooseTeacherForm, NameForm, SchoolForm, SureSchoolForm
from classroom.audit.recording import record
from classroom.form_pages import ask_first, posted, reporting
from classroom.models import Action, Invitation, Provider, School, SchoolClass, Teacher
from classroom.signing_in import addresses
from classroom.whole_school import year_end


@admin_required
def school(request: TeacherRequest) -> HttpResponse:
    school = School.load()
    invite_form = NameForm(posted(request, "name"))
    if invite_form.is_valid():
        teachers.invite(invite_form.cleaned_data["name"])
        messages.success(request, _("The invitation is ready below. Send its link to them."))
        return redirect("classroom:school")

    current = {"time_zone": school.time_zone, "retention_months": school.retention_months}
    settings_form = SchoolForm(posted(request, "time_zone"), initial=current)
    if settings_form.is_valid():
        changes, sure = settings_form.cleaned_data, "sure" in request.POST
        lets_go = "held_back" in request.POST and changes["retention_months"]
        if (settings_form.deletes_more(school) or lets_go) and not sure:
            return _ask_about_retention(request, settings_form)
        if sure:
            changes["games_kept_from"] = clock.retention_cutoff(School(**changes))
        School.objects.update_or_create(pk=school.pk, defaults=changes)
        messages.success(request, _("The school’s settings are saved."))
        return redirect("classroom:school")

    context = {
        "school": school,
        "held_back": school.games_held_back if clock.retention_has_leapt(school) else 0,
        "cutoff": clock.retention_cutoff(school),
        "invite_form": invite_form,
        "settings_form": settings_form,
        "teachers": sorted(Teacher.objects.all(), key=Teacher.alphabetically),
        "classes": sorted(
            year_end.this_years()
            .filter(is_set=False)
            .annotate(size=Count("enrolments", filter=Q(enrolments__ended_at=None)))
            .prefetch_related("teachers"),
            key=SchoolClass.alphabetically,
        ),
        "provider": Provider.objects.first(),
        "invitations": Invitation.objects.filter(expires_at__gt=timezone.now()),
        "address": addresses.join_url(request),
        "only_this_computer": addresses.only_this_computer(request),
    }
    return render(request, "classroom/school.html", context)


def _ask_about_retention(request: TeacherRequest, form: SchoolForm) -> HttpResponse:
    months = form.cleaned_data["retention_months"]
    title = ngettext(
        "Delete games older than %(months)d month?",
        "Delete games older than %(months)d months?",
        months,
    )
    cutoff = clock.retention_cutoff(School(**form.cleaned_data))
    assert cutoff
    return ask_first(
        request,
        title % {"months": months},
        [
            _("In every class, older games and the answers given in them are deleted for good."),
            _("By this computer’s clock, that is every game from before %(day)s.")
            % {"day": date_format(cutoff, "j F Y")},
            _("It starts within the hour, and goes on as games reach that age."),
            _("Reports then count only the games that are left. Students and classes stay."),
        ],
        button=_("Delete older games"),
        cancel_url=reverse("classroom:school"),
        form=SureSchoolForm(initial=form.cleaned_data),
    )


@admin_required
@require_POST
def withdraw_invitation(request: TeacherRequest, invitation_id: int) -> HttpResponse:
    Invitation.objects.filter(pk=invitation_id).delete()
    messages.success(request, _("That invitation’s link no longer works."))
    return redirect("classroom:school")


@admin_required
@require_POST
def reset_link(request: TeacherRequest, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=teacher_id)
    record(request.user, Action.Kind.RESET_PASSWORD, colleague=teacher)
    link = addresses.join_url(request) + teachers.reset_path(teacher)
    return render(request, "classroom/reset_link.html", {"teacher": teacher, "link": link})


@admin_required
@require_POST
def set_admin(request: TeacherRequest, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=teacher_id)
    is_admin = request.POST.get("admin") == "yes"
    done = _("%(name)s is now an admin.") if is_admin else _("%(name)s is no longer an admin.")
    with reporting(request, done % {"name": teacher.name}):
        teachers.set_admin(teacher, is_admin)
        kind = Action.Kind.MADE_ADMIN if is_admin else Action.Kind.UNMADE_ADMIN
        record(request.user, kind, colleague=teacher)
    return redirect("classroom:classes" if teacher == request.user else "classroom:school")


@admin_required
@require_POST
def set_school_lead(request: TeacherRequest, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher, pk=teacher_id)
    is_lead = request.POST.get("lead") == "yes"
    teachers.set_school_lead(teacher, is_lead)
    kind = Action.Kind.MADE_LEAD if is_lead else Action.Kind.UNMADE_LEAD
    record(request.user, kind, colleague=teacher)
    done = (
        _("%(name)s is now a school lead, and can read every class’s reports.")
        if is_lead
        else _("%(name)s is no longer a school lead.")
    )
    messages.success(request, done % {"name": teacher.name})
    own = is_lead and teacher == request.user
    return redirect("analytics:school_view" if own else "classroom:school")


@admin_required
def remove_teacher(request: TeacherRequest, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(Teacher.objects.exclude(pk=request.user.pk), pk=teacher_id)
    others = Teacher.objects.exclude(pk=teacher.pk)
    label = _("Give classes and sets that have no other teacher to")
    form = ChooseTeacherForm(posted(request), others, label, initial=request.user)
    if form.is_valid():
        with reporting(request, _("%(name)s has been removed.") % {"name": teacher.name}):
            teachers.remove_teacher(teacher, form.cleaned_data["teacher"])
            record(request.user, Action.Kind.REMOVED_TEACHER, colleague=teacher)
        return redirect("classroom:school")
    return ask_first(
        request,
        _("Remove %(name)s?") % {"name": teacher.name},
        [
            _("Their account is deleted, and they are signed out."),
            _("Their classes, students and reports stay."),
            *_what_passes_on(teacher),
        ],
        button=_("Remove this teacher"),
        cancel_url=reverse("classroom:school"),
        form=form,
    )


def _what_passes_on(teacher: Teacher) -> list[str]:
    """A set passes on with its children, so the admin is giving leave for the new teacher."""
    return [
        _("The set %s has no other teacher. Whoever takes it will see its reports.") % each
        for each in teacher.classes.filter(is_set=True)
        if each.teachers.count() == 1
    ]
