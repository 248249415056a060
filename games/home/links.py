"""The link to an assignment that a teacher pastes elsewhere. It tells a stranger nothing."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

# A cookie, because signing in begins a new session. Home reads it, and checks who may play what.
COOKIE = "wanted_assignment"
WAITS_SECONDS = 15 * 60


@require_safe
def follow(request: HttpRequest, assignment_id: int) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("games:assignment", assignment_id)
    response = redirect("games:home")
    response.set_cookie(
        COOKIE,
        str(assignment_id),
        max_age=WAITS_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response
