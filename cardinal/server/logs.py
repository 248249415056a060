"""Log lines that are safe to send to whoever is helping: no names, secrets or sign-in links."""

import copy
import logging
import traceback
from collections.abc import Iterator

import psycopg
import redis
from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

# These errors speak of the machine or the code. Any other may quote what somebody typed.
IMPERSONAL = (
    *(OSError, OperationalError, InterfaceError, psycopg.OperationalError),
    *(redis.ConnectionError, redis.TimeoutError),
    *(AttributeError, ImportError, NameError),
)


class DiscreetFormatter(logging.Formatter):
    """Gives a request's route in place of its path, and an error's type in place of its text."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            route = request.resolver_match.route if request.resolver_match else "..."
            message = f"{getattr(record, 'status_code', 'Error')} for {request.method} /{route}"
        else:
            message = record.getMessage()
        # The message may quote the error too.
        quoted = [value for value in record.args or () if isinstance(value, BaseException)]
        for cause in [*_causes(error), *quoted]:
            message = message.replace(repr(cause), _summary(cause))
            if str(cause):
                message = message.replace(str(cause), _safe_text(cause) or "...")

        record = copy.copy(record)
        record.msg, record.args, record.exc_info = message, None, None
        # A refused request is no fault in the code, so it needs no traceback.
        record.exc_text = None if isinstance(error, SuspiciousOperation) else _traceback(error)
        return super().format(record)


class OnceAMinute(logging.Filter):
    """For libraries that report an outage at every attempt to reconnect."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        line = record.pathname, record.lineno
        if record.created - self._said_at.get(line, 0) < 60:
            return False
        self._said_at[line] = record.created
        return True


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _summary(error: BaseException) -> str:
    return ": ".join(filter(None, [type(error).__qualname__, _safe_text(error)]))


def _safe_text(error: BaseException) -> str:
    # PostgreSQL's later lines quote the query and its rows.
    return str(error).partition("\n")[0] if isinstance(error, IMPERSONAL) else ""


def _traceback(error: BaseException | None) -> str:
    return "\n".join(
        "Traceback (most recent call last):\n"
        + "".join(traceback.format_tb(cause.__traceback__))
        + _summary(cause)
        for cause in reversed(list(_causes(error)))
    )
