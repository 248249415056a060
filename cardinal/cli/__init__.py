"""The `cardinal` command: its arguments, and how it ends."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError

from cardinal import __version__
from cardinal.cli import commands


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardinal.settings")
    # Everything that we write is about children, so it is for this account alone.
    os.umask(0o077)
    # Leave as for Ctrl+C, through every `finally`. The server first drains, then signals again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("cardinal: stopped before it had finished.")
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"cardinal: {error}")
    except DatabaseError as error:
        sys.exit(f"cardinal: the database failed: {str(error).splitlines()[0]}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"cardinal: {where}{error.strerror or error}")


def _run(arguments: list[str]) -> None:
    # Django parses these itself, options and all.
    if arguments[:1] == ["manage"]:
        commands.manage(arguments[1:])
        return
    options = vars(_parser().parse_args(arguments or ["--help"]))
    options.pop("run")(**options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardinal", description="Live maths card games for classrooms."
    )
    parser.add_argument("--version", action="version", version=f"cardinal {__version__}")
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        added = choices.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    serve = command("serve", commands.serve, "run Cardinal")
    serve.add_argument("--host", help="0.0.0.0 lets other devices in (default: 127.0.0.1)")
    serve.add_argument("--port", type=_port, help="default: 8000")
    serve.add_argument(
        "--certificate", type=Path, metavar="FILE", help="a PEM file, to serve HTTPS"
    )
    serve.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")

    command("doctor", commands.doctor, "check the set-up, and say what to do about it")

    demo = command("demo", commands.demo, "look round a throwaway school with a sample class")
    demo.add_argument("--port", type=_port, help="default: 8000")
    demo.add_argument(
        "--school", action="store_true", help="six small classes, and the school view"
    )

    worker = command("worker", commands.worker, "do the background work of a set-up with Redis")
    worker.add_argument("--no-beat", action="store_true", help="leave the schedule to another")

    backup = command("backup", commands.backup, "save the whole school to a file")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    restore = command("restore", commands.restore, "bring a school back from a backup")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("--overwrite", action="store_true", help="replace the school that is here")

    command("rebuild", commands.rebuild, "work out every report again from the log")

    reset = command("reset-password", commands.reset_password, "let a teacher back in")
    reset.add_argument("username", nargs="?", metavar="USERNAME")

    roster = choices.add_parser("roster", help="check how a class list would be read")
    check = roster.add_subparsers(required=True, metavar="check").add_parser("check")
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument("--encoding", type=_encoding, help="the file's encoding, such as cp1250")
    check.set_defaults(run=commands.check_roster)

    choices.add_parser("manage", help="run a Django management command")
    return parser


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name} is not an encoding: try cp1250 or big5") from None
    return name


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)
