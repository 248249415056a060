"""How the classroom's pages ask a teacher something, and tell them what came of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from classroom.limits import Refused


def posted(request: HttpRequest, field: str | None = None) -> QueryDict | None:
    """What to bind a form to. On a page with several forms, name a field of the one meant."""
    is_meant = request.method == "POST" and (field is None or field in request.POST)
    return request.POST if is_meant else None


def ask_first(
    request: HttpRequest,
    title: str,
    consequences: Sequence[str],
    *,
    button: str,
    cancel_url: str,
    form: BaseForm | None = None,
) -> HttpResponse:
    context = {
        "title": title,
        "consequences": consequences,
        "button": button,
        "cancel_url": cancel_url,
        "form": form,
    }
    return render(request, "confirm.html", context)


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Tells the teacher that the action inside worked, or why it was refused."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, success)
