"""Who may see what. Every view that is not public wears one of these decorators."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from classroom import rolls
from classroom.languages import answer_in
from classroom.models import SchoolClass, Student, Teacher
from classroom.signing_in import sharing
from classroom.signing_in.sessions import keep_alive, signed_in_student

View = Callable[..., HttpResponseBase]


class TeacherRequest(HttpRequest):
    user: Teacher


class StudentRequest(HttpRequest):
    student: Student


def send_away(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    # htmx would follow a redirect and swap the sign-in page into a fragment.
    if request.headers.get("HX-Request"):
        return HttpResponseClientRedirect(response["Location"])
    return response


def _way_back(request: HttpRequest) -> str:
    """The page to open after signing in. A form's address, or a fragment's, may not be a page."""
    is_safe = request.method in ("GET", "HEAD")
    if is_safe and not request.headers.get("HX-Request"):
        return request.get_full_path()
    if not is_safe:
        messages.warning(request, _("You were signed out, so that was not done. Sign in first."))
    page, here = request.headers.get("Referer", ""), request.build_absolute_uri("/")
    return f"/{page.removeprefix(here)}" if page.startswith(here) else "/"


def teacher_required(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return send_away(request, redirect_to_login(_way_back(request)))
        return view(request, **kwargs)

    return checked


def teaches_class(view: View) -> View:
    """Turns the URL's `class_id` into `school_class`, for that class's teachers only."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, class_id: int, **kwargs: Any) -> HttpResponseBase:
        school_class = get_object_or_404(SchoolClass, pk=class_id, teachers=request.user)
        return view(request, school_class=school_class, **kwargs)

    return checked


def teaches_student(view: View) -> View:
    """Turns the URL's `student_id` into `student`, for their home class's teachers only."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, student_id: int, **kwargs: Any) -> HttpResponseBase:
        students = Student.objects.select_related("school_class")
        student = get_object_or_404(students, pk=student_id, school_class__teachers=request.user)
        return view(request, student=student, **kwargs)

    return checked


def sees_student(view: View) -> View:
    """Turns the URL's `student_id` into `student` and `school_class`, for any teacher of a class
    that they are or were in. `?class=` says which, for a teacher who has had them in several.
    """

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, student_id: int, **kwargs: Any) -> HttpResponseBase:
        seen = rolls.as_seen_by(request.user, student_id, request.GET.get("class", ""))
        if seen is None:
            raise Http404
        student, school_class = seen
        return view(request, student=student, school_class=school_class, **kwargs)

    return checked


def reads_class(view: View) -> View:
    """As `teaches_class`, for a report. A school lead reads any class that is not archived."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, class_id: int, **kwargs: Any) -> HttpResponseBase:
        school_class = request.user.classes.filter(pk=class_id).first()
        if school_class is None and request.user.is_school_lead:
            school_class = get_object_or_404(SchoolClass, pk=class_id, archived=False)
            school_class.read_only = True
        if school_class is None:
            raise Http404
        return view(request, school_class=school_class, **kwargs)

    return checked


def reads_student(view: View) -> View:
    """As `sees_student`, for a report. A school lead reads any child in such a class."""

    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, student_id: int, **kwargs: Any) -> HttpResponseBase:
        class_id = request.GET.get("class", "")
        seen = rolls.as_seen_by(request.user, student_id, class_id)
        # A lead who once taught the child sees them as they are today, unless the link says not.
        wants_more = seen is None or (seen[0].has_moved_on and not class_id)
        may_have_more = wants_more and request.user.is_school_lead
        if may_have_more and (as_lead := rolls.as_seen_by_a_lead(student_id, class_id)):
            seen = as_lead
            seen[1].read_only = True
        if seen is None:
            raise Http404
        student, school_class = seen
        return view(request, student=student, school_class=school_class, **kwargs)

    return checked


def lead_required(view: View) -> View:
    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_school_lead:
            raise PermissionDenied
        return view(request, **kwargs)

    return checked


def student_required(view: View) -> View:
    @wraps(view)
    def checked(request: StudentRequest, **kwargs: Any) -> HttpResponseBase:
        student = signed_in_student(request.session)
        if student is None:
            is_shared = sharing.device(request.session)
            return send_away(request, redirect("games:together" if is_shared else "classroom:join"))
        if request.headers.get("X-Student", "") not in ("", str(student.pk)):
            # The page is the last child's, left open on a shared device.
            return send_away(request, redirect("classroom:front"))
        request.student = student
        answer_in(student.language)
        # A page that polls is no sign that the child is still there.
        if request.headers.get("Accept", "").startswith("text/html"):
            keep_alive(request.session)
        return view(request, **kwargs)

    return checked


def admin_required(view: View) -> View:
    @teacher_required
    @wraps(view)
    def checked(request: TeacherRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_admin:
            raise PermissionDenied
        return view(request, **kwargs)

    return checked
