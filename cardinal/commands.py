"""What each `cardinal` command does.

Imports wait inside the functions: a command may have to change the environment before the
settings are read, and `roster check` must not read them at all.
"""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command, execute_from_command_line

from cardinal import addresses, environment


def serve(host: str | None, port: int | None) -> None:
    from cardinal import locks, server

    with server.listen(host or environment.host(), _chosen(port)) as listener:
        _set_up("serve")
        with locks.serving():
            _prepare()
            server.run(listener, _greeting())


def worker(no_beat: bool) -> None:
    if not os.environ.get("REDIS_URL"):
        raise CommandError(
            "A worker needs REDIS_URL. Without Redis, `cardinal serve` does this work itself."
        )
    _set_up("worker")
    _prepare()
    from cardinal.worker import run

    run(with_schedule=not no_beat)


def backup(file: Path, overwrite: bool) -> None:
    _set_up("backup")
    from cardinal.backups.saving import save

    manifest = save(file, overwrite=overwrite)
    print(f"Backed up {sum(table.rows for table in manifest.tables.values()):,} rows to {file}")


def restore(file: Path, overwrite: bool) -> None:
    _set_up("restore")
    from cardinal.backups import restoring

    manifest = restoring.restore(file, overwrite=overwrite)
    print(f"Restored the school as it was on {manifest.made_at:%d %B %Y at %H:%M} UTC.")


def rebuild() -> None:
    _set_up("rebuild")
    _require_current_tables()
    call_command("rebuild")


def reset_password(username: str | None) -> None:
    _set_up("reset-password")
    _require_current_tables()
    call_command("reset_password", *filter(None, [username]))


def check_roster(file: Path) -> None:
    from classroom import roster

    sys.exit(roster.check(file))


def manage(arguments: list[str]) -> None:
    execute_from_command_line(["cardinal manage", *arguments])


def _chosen(port: int | None) -> int:
    return environment.port() if port is None else port


def _set_up(command: str) -> None:
    # PostgreSQL shows this name for each connection, and a restore looks for it.
    os.environ["PGAPPNAME"] = f"cardinal {command}"
    django.setup()
    from cardinal import startup

    startup.check_folder()
    startup.check_database()


def _prepare() -> None:
    from cardinal import startup

    startup.check_redis()
    startup.migrate()


def _require_current_tables() -> None:
    from cardinal import history

    if history.pending():
        raise CommandError(
            "There is no up-to-date school here. Check CARDINAL_DATA_DIR and DATABASE_URL, "
            "or run `cardinal serve` once."
        )


def _greeting() -> str:
    from classroom import first_run

    here = addresses.on_this_computer(settings.HOST, settings.PORT)
    lines = [f"Cardinal is running at {here}"]
    if settings.PUBLIC_URL:
        lines.append(f"Children type {settings.PUBLIC_URL}")
    elif settings.HOST in addresses.EVERY_INTERFACE:
        lines.append("This computer is not on a network. Connect it, and start Cardinal again.")
    else:
        lines.append("Only this computer can reach it. For a class, add --host 0.0.0.0")
    if path := first_run.link_path():
        site = environment.public_url() or here
        lines.append(f"\nOpen this link to make the first teacher's account:\n{site}{path}\n")
    return "\n".join([*lines, f"Its data folder is {settings.DATA_DIR}", "Press Ctrl+C to stop."])
