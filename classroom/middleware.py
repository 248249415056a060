from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from classroom.languages import in_language
from classroom.models import School

Handler = Callable[[HttpRequest], HttpResponseBase]


def school_middleware(get_response: Handler) -> Handler:
    """Shows times in the school's zone, and keeps pages out of a shared device's cache."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(School.load().time_zone), in_language(""):
            response = get_response(request)
        add_never_cache_headers(response)
        return response

    return handle
