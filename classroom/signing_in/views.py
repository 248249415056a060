"""A child signs in: class code, name, secret; or a scanned card."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import rolls
from classroom.accounts import teachers
from classroom.languages import OTHERS, answer_in
from classroom.limits import Refused
from classroom.models import Provider, SchoolClass, Student, Teacher
from classroom.school_accounts import unlinked
from classroom.signing_in import codes, joining, sessions, sharing
from classroom.signing_in.throttle import MustWait

# Signed proof that this browser was given a class's code, so the next child need not type it.
CODE_COOKIE = "class_code"
CODE_COOKIE_SECONDS = 60 * 60


def front(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Teacher):
        return redirect(teachers.first_page(request.user))
    if sessions.signed_in_student(request.session):
        return redirect("games:home")
    if sharing.device(request.session):
        return redirect("games:together")
    return join(request)


def join(request: HttpRequest) -> HttpResponse:
    # Nobody knows yet who the child is, so this page and the next can be asked for in any language.
    language = _language_asked_for(request)
    typed, problem, status = request.POST.get("code", "")[:40], "", 200
    if request.method == "POST":
        try:
            if school_class := joining.find_class(request, typed):
                return _to_names(school_class, language)
            problem = _("No class has that code. Look at it again, one letter at a time.")
        except MustWait as wait:
            problem, status = _wait_message(wait), 429
    context = {
        "typed": typed,
        "languages": OTHERS,
        "asked_in": language,
        "problem": problem,
        "set_up": Teacher.objects.exists(),
        "has_provider": not unlinked.waiting(request)
        and Provider.objects.filter(for_children=True).exists(),
    }
    return render(request, "classroom/join/code.html", context, status=status)


def _language_asked_for(request: HttpRequest) -> str:
    code = request.GET.get("language", "") if request.GET.get("language") in OTHERS else ""
    answer_in(code)
    return code


def _to_names(school_class: SchoolClass, language: str) -> HttpResponse:
    response = redirect(
        reverse("classroom:join_names", query={"language": language} if language else None)
    )
    response.set_signed_cookie(
        CODE_COOKIE,
        school_class.code,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


def _chosen_class(request: HttpRequest) -> SchoolClass | None:
    code = request.get_signed_cookie(CODE_COOKIE, default=None, max_age=CODE_COOKIE_SECONDS)
    return SchoolClass.objects.filter(code=code, archived=False).first() if code else None


def _wait_message(wait: MustWait) -> str:
    if wait.minutes > 10:
        return _("Too many tries. Scan your card, or ask your teacher.")
    return ngettext(
        "Too many tries. Wait %(minutes)d minute, or ask your teacher.",
        "Too many tries. Wait %(minutes)d minutes, or ask your teacher.",
        wait.minutes,
    ) % {"minutes": wait.minutes}


def names(request: HttpRequest) -> HttpResponse:
    _language_asked_for(request)
    school_class = _chosen_class(request)
    if school_class is None:
        return redirect("classroom:join")
    students = rolls.signing_in_with(school_class)
    sharers = set(sharing.students(request.session))
    context = {
        "school_class": school_class,
        "students": sorted(set(students) - sharers, key=Student.alphabetically),
        "is_shared": bool(sharing.device(request.session)),
        "sharers": len(sharers),
    }
    return render(request, "classroom/join/names.html", context)


def secret(request: HttpRequest, student_id: int) -> HttpResponse:
    school_class = _chosen_class(request)
    student = school_class and rolls.signing_in_with(school_class).filter(pk=student_id).first()
    if not student:
        return redirect("classroom:join")
    answer_in(student.language)
    if student.school_class.archived:
        return render(request, "classroom/join/shut_out.html")

    problem, status = "", 200
    if request.method == "POST":
        try:
            if joining.check_secret(student, request.POST.get("secret", "")[:200]):
                return let_in(request, student)
            problem = _("Not quite. Look at your card and try again.")
        except MustWait as wait:
            problem, status = _wait_message(wait), 429
    context = {
        "student": student,
        "problem": problem,
        "uses_pictures": student.school_class.secret_kind == SchoolClass.SecretKind.PICTURES,
        "pictures": codes.PICTURES.values(),
        "slots": range(codes.PICTURES_IN_A_SECRET),
    }
    return render(request, "classroom/join/secret.html", context, status=status)


def card(request: HttpRequest) -> HttpResponse:
    """The QR code's key follows a `#`, so it reaches the server only in this page's POST."""
    _language_asked_for(request)
    if request.method == "POST" and (student := joining.card_holder(request.POST.get("card", ""))):
        return let_in(request, student)
    return render(request, "classroom/join/card.html", {"refused": request.method == "POST"})


def let_in(request: HttpRequest, student: Student) -> HttpResponse:
    if not sharing.device(request.session):
        sessions.sign_in(request, student)
        return redirect("classroom:link_account" if unlinked.waiting(request) else "games:home")
    try:
        sharing.add(request, student)
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return redirect("games:sharers")


@require_POST
def share(request: HttpRequest) -> HttpResponse:
    """From now on, each child who signs in on this device joins the others."""
    sharing.begin(request)
    return redirect("classroom:join_names")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    was_teacher = request.user.is_authenticated
    sessions.sign_out(request)
    return redirect("classroom:front" if was_teacher else "classroom:join_names")


def old_browser(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/join/old_browser.html")
