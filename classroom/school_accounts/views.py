"""The way to the provider and back, and linking an account to whoever is signed in."""

import time

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from classroom.access import TeacherRequest, teacher_required
from classroom.accounts.views import SIGNED_IN_AT, welcome
from classroom.audit.recording import record
from classroom.languages import answer_in
from classroom.models import Action, LinkedAccount, Provider, Student, Teacher
from classroom.school_accounts import protocol, unlinked
from classroom.signing_in import sessions
from classroom.signing_in.views import let_in

# Of a teacher's signing in.
LINK_WITHIN_SECONDS = 120


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    provider = Provider.objects.first()
    return protocol.send_to(provider, request) if provider else redirect("classroom:front")


@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    provider = Provider.objects.first()
    if provider is None:
        return redirect("classroom:front")
    try:
        account = protocol.account_returning(provider, request)
    except protocol.NotSignedIn:
        return _not_signed_in(request)
    except protocol.ProviderProblem as problem:
        Provider.objects.update(problem=str(problem))
        return _not_signed_in(request)
    Provider.objects.exclude(problem="").update(problem="")

    link = LinkedAccount.objects.filter(key=account.key).first()
    if link is None:
        response = redirect("classroom:link_account")
        unlinked.keep(response, account)
        return response
    if link.teacher and link.teacher.is_active:
        return unlinked.forget(welcome(request, link.teacher))
    may_play = Student.objects.filter(archived=False, school_class__archived=False)
    if provider.for_children and (student := may_play.filter(pk=link.student_id or 0).first()):
        return unlinked.forget(let_in(request, student))
    return _not_signed_in(request)


def _not_signed_in(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/join/school_account_failed.html", status=400)


def link(request: HttpRequest) -> HttpResponse:
    """Asks first, as the account may be that of the last person at this computer."""
    provider, account = Provider.objects.first(), unlinked.waiting(request)
    teacher = request.user if isinstance(request.user, Teacher) else None
    student = sessions.signed_in_student(request.session)
    if (
        not (provider and account)
        or "no" in request.POST
        or (student and not provider.for_children)
    ):
        return unlinked.forget(redirect("classroom:front"))
    if teacher and time.time() - request.session.get(SIGNED_IN_AT, 0) > LINK_WITHIN_SECONDS:
        # Or a pupil at an open laptop could link their own account, and come back as the teacher.
        auth.logout(request)
        messages.info(
            request,
            _("Just this once, sign in with your card or password, so that we know who you are."),
        )
        return redirect("classroom:teacher_sign_in")
    key, label = account
    answer_in(student.language if student else "")
    if request.method == "POST" and (teacher or student):
        # The key is posted too, as another tab may have been to the provider meanwhile.
        if request.POST.get("key") == key:
            with transaction.atomic():
                LinkedAccount.objects.filter(teacher=teacher, student=student).delete()
                LinkedAccount.objects.update_or_create(
                    key=key, defaults={"teacher": teacher, "student": student}
                )
                if teacher:
                    record(teacher, Action.Kind.LINKED_ACCOUNT)
            messages.success(
                request, _("Done. Next time, you can sign in with your school account.")
            )
        return unlinked.forget(redirect("classroom:front"))
    context = {"provider": provider, "person": teacher or student, "key": key, "label": label}
    return render(request, "classroom/join/link_account.html", context)


@require_POST
@teacher_required
def unlink(request: TeacherRequest) -> HttpResponse:
    LinkedAccount.objects.filter(teacher=request.user).delete()
    messages.success(request, _("Your school account no longer signs you in."))
    return redirect("classroom:account")
