"""An account that has come back from the provider, and waits for its owner to say who they are.

It waits in a signed cookie, so that its address is never on the server, and outlasts a sign-in.
"""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "school_account"
WAITS_SECONDS = 10 * 60


def keep(response: HttpResponse, account: tuple[str, str]) -> None:
    response.set_signed_cookie(
        COOKIE,
        json.dumps(account),
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def waiting(request: HttpRequest) -> list[str] | None:
    """Its key and its label."""
    kept = request.get_signed_cookie(COOKIE, default=None, max_age=WAITS_SECONDS)
    return list(json.loads(kept)) if kept else None


def forget(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(COOKIE, samesite="Lax")
    return response
