"""A page that loses a race is made again, as if it had been asked for a moment later."""

from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponseBase
from psycopg.errors import DeadlockDetected

from games.engine.refusals import MoveRefused


class SecondTry:
    """A row can go between a view's check of who is asking and its use of that row.

    The second time, the check gives the right answer: the sign-in page, or "not found". Every
    form already bears being sent twice. A fault that is no race fails again, and is logged.

    PostgreSQL ends a deadlock by undoing one of its transactions, and that is tried again too.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        # A plain DatabaseError is how Django says that the row to be saved is no longer there.
        gone = isinstance(error, ObjectDoesNotExist | IntegrityError | MoveRefused)
        gone = gone or type(error) is DatabaseError
        deadlocked = isinstance(error.__cause__, DeadlockDetected)
        if not (gone or deadlocked) or request.resolver_match is None:
            return None
        match = request.resolver_match
        response: HttpResponseBase = match.func(request, *match.args, **match.kwargs)
        return response
