"""A teacher's own account: making it, signing in, and its password."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters

from classroom.access import TeacherRequest, teacher_required
from classroom.accounts import first_run as first_run_link
from classroom.accounts import forms, teachers
from classroom.form_pages import posted
from classroom.limits import Refused
from classroom.models import Invitation, LinkedAccount, Provider, Teacher, new_key
from classroom.school_accounts import unlinked
from classroom.signing_in import sessions
from classroom.signing_in.throttle import PASSWORDS, MustWait

# A browser in which a teacher has signed in before has tries of its own, so a child who
# guesses at that username elsewhere cannot lock the teacher out of it.
SIGNED_IN_AT = "teacher_signed_in_at"
DEVICE_COOKIE = "teacher_device"
DEVICE_MEMORY = timedelta(days=365)


@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = forms.SignInForm(posted(request)), 200
    if form.is_valid():
        username = form.cleaned_data["username"]
        device = request.get_signed_cookie(
            DEVICE_COOKIE, default=None, salt=username, max_age=DEVICE_MEMORY
        )
        try:
            PASSWORDS.spend_try((username, device))
        except MustWait as wait:
            form.add_error(None, _wait_message(wait))
            status = 429
        else:
            if teacher := auth.authenticate(request, **form.cleaned_data):
                PASSWORDS.forgive((username, device))
                return welcome(request, teacher)
            form.add_error(None, _("That username and password do not match."))
    context = {"form": form, "has_provider": Provider.objects.exists()}
    return render(request, "classroom/accounts/sign_in.html", context, status=status)


def _wait_message(wait: MustWait) -> str:
    return ngettext(
        "Too many wrong passwords. Try again in %(minutes)d minute.",
        "Too many wrong passwords. Try again in %(minutes)d minutes.",
        wait.minutes,
    ) % {"minutes": wait.minutes}


def welcome(request: HttpRequest, teacher: Teacher) -> HttpResponse:
    # Django's login would keep the session of the child who last used this device.
    sessions.sign_out(request)
    auth.login(request, teacher)
    request.session[SIGNED_IN_AT] = time.time()
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    first = wanted if is_ours else teachers.first_page(teacher)
    response = redirect("classroom:link_account" if unlinked.waiting(request) else first)
    response.set_signed_cookie(
        DEVICE_COOKIE,
        new_key(),
        salt=teacher.username,
        max_age=DEVICE_MEMORY,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/accounts/spent_link.html", status=404)


def _sign_up(
    request: HttpRequest, form: forms.NewTeacherForm, save: Callable[[Teacher], None], template: str
) -> HttpResponse:
    if form.is_valid():
        teacher = form.unsaved_teacher()
        try:
            save(teacher)
            return welcome(request, teacher)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, template, {"form": form})


@sensitive_post_parameters()
def first_run(request: HttpRequest, key: str) -> HttpResponse:
    if not first_run_link.is_open(key):
        return _spent_link(request)
    form = forms.FirstRunForm(posted(request))
    return _sign_up(
        request,
        form,
        lambda teacher: teachers.found_school(teacher, form.cleaned_data["time_zone"]),
        "classroom/accounts/first_run.html",
    )


@sensitive_post_parameters()
def accept_invitation(request: HttpRequest, key: str) -> HttpResponse:
    invitation = Invitation.objects.filter(key=key, expires_at__gt=timezone.now()).first()
    if invitation is None:
        return _spent_link(request)
    return _sign_up(
        request,
        forms.NewTeacherForm(posted(request), initial={"name": invitation.name}),
        lambda teacher: teachers.accept(invitation, teacher),
        "classroom/accounts/invitation.html",
    )


@sensitive_post_parameters()
def reset_password(request: HttpRequest, teacher_id: int, key: str) -> HttpResponse:
    teacher = Teacher.objects.filter(pk=teacher_id).first()
    if teacher is None or not default_token_generator.check_token(teacher, key):
        return _spent_link(request)
    form = forms.NewPasswordForm(posted(request))
    if form.is_valid():
        teacher.set_password(form.cleaned_data["password"])
        teacher.save(update_fields=["password"])
        PASSWORDS.forgive((teacher.username, None))
        # Whoever made the reset necessary may have linked an account of their own.
        LinkedAccount.objects.filter(teacher=teacher).delete()
        return welcome(request, teacher)
    context = {"form": form, "teacher": teacher}
    return render(request, "classroom/accounts/reset_password.html", context)


@teacher_required
@sensitive_post_parameters()
def account(request: TeacherRequest) -> HttpResponse:
    teacher = request.user
    name_form = forms.NameForm(posted(request, "name"), initial={"name": teacher.name})
    password_form = forms.ChangePasswordForm(teacher, posted(request, "password"))
    if name_form.is_valid():
        teacher.name = name_form.cleaned_data["name"]
        teacher.save(update_fields=["name"])
        messages.success(request, _("Your name is saved."))
        return redirect("classroom:account")
    try:
        if password_form.is_valid():
            teacher.set_password(password_form.cleaned_data["password"])
            teacher.save(update_fields=["password"])
            auth.update_session_auth_hash(request, teacher)
            messages.success(request, _("Password changed. Your other devices are signed out."))
            if LinkedAccount.objects.filter(teacher=teacher).delete()[0]:
                messages.info(request, _("Link your school account again, to sign in with it."))
            return redirect("classroom:account")
    except MustWait as wait:
        password_form.add_error(None, _wait_message(wait))
    context = {
        "name_form": name_form,
        "password_form": password_form,
        "has_provider": Provider.objects.exists(),
        "is_linked": LinkedAccount.objects.filter(teacher=teacher).exists(),
    }
    return render(request, "classroom/accounts/account.html", context)
