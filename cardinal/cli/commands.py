"""What each `cardinal` command does.

Imports wait inside the functions: a command may have to change the environment before the
settings are read, and `roster check` must not read them at all.
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command, execute_from_command_line

from cardinal import environment


def serve(host: str | None, port: int | None, certificate: Path | None, key: Path | None) -> None:
    from cardinal.server import locks, web

    for name, file in (("CARDINAL_CERTIFICATE", certificate), ("CARDINAL_KEY", key)):
        if file:
            os.environ[name] = str(file.absolute())
    with web.listen(host or environment.host(), _chosen(port)) as listener:
        _set_up("serve")
        from cardinal.cli import greeting, startup
        from cardinal.upkeep import notes

        startup.check_certificate()
        with locks.serving():
            _prepare()
            started = settings.HOST, settings.PORT, settings.PUBLIC_URL, settings.CERTIFICATE
            with suppress(OSError):
                notes.write(notes.Server(*started))
            web.run(listener, greeting.for_a_school())


def demo(port: int | None, school: bool) -> None:
    from cardinal.server import web

    with tempfile.TemporaryDirectory(prefix="cardinal-demo-", ignore_cleanup_errors=True) as folder:
        environment.use_only(folder)
        with web.listen("127.0.0.1", _chosen(port)) as listener:
            _set_up("demo")
            _prepare()
            from cardinal.cli.demo import make_school

            web.run(listener, make_school(several_classes=school))


def worker(no_beat: bool) -> None:
    if not os.environ.get("REDIS_URL"):
        raise CommandError(
            "A worker needs REDIS_URL. Without Redis, `cardinal serve` does this work itself."
        )
    _set_up("worker")
    _prepare()
    from cardinal.server.worker import run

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


def doctor() -> None:
    django.setup()
    from cardinal.upkeep.doctor import examine

    found = list(examine())
    for name, said, advice in found:
        print(
            f"{'LOOK' if advice else 'ok':<6}{name}: {said}",
            *filter(None, [advice]),
            sep="\n      ",
        )
    sys.exit(any(each.advice for each in found))


def rebuild() -> None:
    _set_up("rebuild")
    _require_current_tables()
    call_command("rebuild")


def reset_password(username: str | None) -> None:
    _set_up("reset-password")
    _require_current_tables()
    call_command("reset_password", *filter(None, [username]))


def check_roster(file: Path, encoding: str | None) -> None:
    from classroom import roster

    sys.exit(roster.check(file, encoding or "", environment.code_page()))


def manage(arguments: list[str]) -> None:
    execute_from_command_line(["cardinal manage", *arguments])


def _chosen(port: int | None) -> int:
    return environment.port() if port is None else port


def _set_up(command: str) -> None:
    # PostgreSQL shows this name for each connection, and a restore looks for it.
    os.environ["PGAPPNAME"] = f"cardinal {command}"
    django.setup()
    from cardinal.cli import startup

    startup.check_folder()
    startup.check_database()


def _prepare() -> None:
    from cardinal.cli import startup

    startup.check_games()
    startup.check_redis()
    startup.migrate()


def _require_current_tables() -> None:
    from cardinal.backups import schema

    if schema.pending():
        raise CommandError(
            "There is no up-to-date school here. Check CARDINAL_DATA_DIR and DATABASE_URL, "
            "or run `cardinal serve` once."
        )
