"""The address that other people's devices must use, which may not be the teacher's own."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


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
