"""What a server prints once it is up."""

from django.conf import settings

from cardinal import environment
from cardinal.server import addresses
from classroom.accounts.first_run import link_path


def running(host: str, port: int) -> str:
    return f"Cardinal is running at {addresses.on_this_computer(host, port, settings.SCHEME)}"


def first_run(host: str, port: int) -> list[str]:
    if not (path := link_path()):
        return []
    site = environment.public_url() or addresses.on_this_computer(host, port, settings.SCHEME)
    return ["", "Open this link to make the first teacher's account:", site + path, ""]


def for_a_school() -> list[str]:
    host, port = settings.HOST, settings.PORT
    if settings.PUBLIC_URL:
        reach = f"Children type {settings.PUBLIC_URL}"
    elif host in addresses.EVERY_INTERFACE:
        reach = "This computer is not on a network. Connect it, and start Cardinal again."
    else:
        reach = "Only this computer can reach it. For a class, add --host 0.0.0.0"
    return [
        running(host, port),
        reach,
        *first_run(host, port),
        f"Its data folder is {settings.DATA_DIR}",
        "Press Ctrl+C to stop.",
    ]
