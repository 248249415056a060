import asyncio
from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware

from classroom.models import School

Handler = Callable[[HttpRequest], HttpResponseBase]
AsyncHandler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

SIGNING_IN_AT_ONCE = 2


def school_middleware(get_response: Handler) -> Handler:
    """Shows times in the school's zone, and keeps pages out of a shared device's cache."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(School.load().time_zone):
            response = get_response(request)
        add_never_cache_headers(response)
        return response

    return handle


@async_only_middleware
def sign_in_queue(get_response: AsyncHandler) -> AsyncHandler:
    """Lets a class that signs in all at once through in turn, up to their home pages.

    With a thread each they would finish no sooner, and would crowd running games out of the
    interpreter and the database.
    """
    turns = asyncio.Semaphore(SIGNING_IN_AT_ONCE)

    async def handle(request: HttpRequest) -> HttpResponseBase:
        if not _is_signing_in(request):
            return await get_response(request)
        async with turns:
            return await get_response(request)

    return handle


def _is_signing_in(request: HttpRequest) -> bool:
    if request.path.startswith(reverse("classroom:join")):
        return True
    others = map(reverse, ["classroom:front", "classroom:card", "games:home"])
    return "HX-Request" not in request.headers and request.path in others
