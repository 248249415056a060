"""The address that other people's devices must use, which may not be the teacher's own."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from classroom.models import SchoolClass
from classroom.signing_in import joining


def join_url(request: HttpRequest) -> str:
    """Where children sign in, with no slash at the end. Add a path to link to any other page."""
    return str(settings.PUBLIC_URL or request.build_absolute_uri("/")).rstrip("/")


def only_this_computer(request: HttpRequest) -> bool:
    """Whether `join_url` leads nowhere on another device."""
    host = urlsplit(join_url(request)).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def how_to_join(request: HttpRequest, school_class: SchoolClass) -> dict[str, object]:
    """The context for a teacher's page that shows children the way in."""
    # The children are probably at the teacher's address, and must get in from their first lesson.
    joining.remember_address(request, school_class)
    return {
        "school_class": school_class,
        "address": join_url(request),
        "only_this_computer": only_this_computer(request),
    }


def qr_code(link: str) -> SafeString:
    # The SVG holds only the squares, none of the link's text.
    return mark_safe(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff"))
