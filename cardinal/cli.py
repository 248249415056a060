"""The `cardinal` command."""

import argparse
import os

import django
from django.core.management import call_command

from cardinal import server


def main() -> None:
    parser = argparse.ArgumentParser(prog="cardinal")
    serve = parser.add_subparsers(required=True).add_parser("serve")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()

    listener = server.listen(options.host, options.port)
    os.environ.update(CARDINAL_HOST=options.host, CARDINAL_PORT=str(options.port))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardinal.settings")
    django.setup()
    call_command("migrate", verbosity=0)
    server.run(listener, f"Cardinal is running on port {options.port}.")
