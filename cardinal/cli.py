"""The `cardinal` command."""

import argparse
import os

import django
import uvicorn
from django.core.management import call_command


def main() -> None:
    parser = argparse.ArgumentParser(prog="cardinal")
    serve = parser.add_subparsers(required=True).add_parser("serve")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardinal.settings")
    django.setup()
    call_command("migrate", verbosity=0)
    uvicorn.run(
        "cardinal.asgi:application",
        host=options.host,
        port=options.port,
        access_log=False,
        log_level="warning",
        ws_per_message_deflate=False,
        ws_max_size=64 * 1024,
        ws_ping_interval=10,
        ws_ping_timeout=10,
    )
