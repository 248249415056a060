"""Record what commit 430bdf5 stored and offered. The files that it made are never made again.

Run it in a checkout of that commit, with an empty PostgreSQL database for it to fill:

    PYTHONPATH=. .venv/bin/python PATH/TO/record.py FOLDER postgres://…
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import offered
import time_machine
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

COMMANDS = (
    *("", "serve", "demo", "worker", "backup", "restore", "rebuild", "reset-password"),
    *("roster check", "manage"),
)
BENCHMARKS = (
    *("crash", "diagnosis", "diagnosis_unusual", "export", "find_plays", "live_play"),
    *("mastery", "practice", "reports", "sign_in"),
)


def record(folder, postgresql):
    import simulated_school

    call_command("migrate", verbosity=0)
    with time_machine.travel(simulated_school.LAST_YEAR, tick=False) as clock:
        facts = {"ids": simulated_school.make(clock), "stored at": timezone.now().isoformat()}
        store(folder, postgresql)
        facts |= {"password": simulated_school.PASSWORD, "cards": cards(), "pages": pages()}
        write_json(folder / "school.json", facts)
        write_json(folder / "offered.json", what_is_offered(facts["ids"]))


def store(folder, postgresql):
    def cardinal(*arguments, database=""):
        environment = {**os.environ, "DATABASE_URL": database}
        subprocess.run([sys.executable, "-m", "cardinal", *arguments], env=environment, check=True)

    connection.close()
    database = connection.settings_dict["NAME"].read_bytes()
    (folder / "sqlite.xz").write_bytes(lzma.compress(database))
    cardinal("backup", folder / "backup.zip")
    cardinal("restore", folder / "backup.zip", database=postgresql)
    dump = subprocess.check_output(["pg_dump", "--no-owner", "--inserts", postgresql])
    # Without the lines for psql and for this version of PostgreSQL, so that any can load it.
    lines = [line for line in dump.splitlines() if not line.startswith((b"\\", b"SET "))]
    (folder / "postgresql.xz").write_bytes(lzma.compress(b"\n".join(lines)))


def cards():
    """What is printed on the card of each child who is still at the school."""
    from classroom.joining import card_text

    from classroom.models import Student

    return [
        {"id": s.pk, "class code": s.school_class.code, "secret": s.secret, "QR": card_text(s)}
        for s in Student.objects.filter(archived=False, school_class__archived=False)
    ]


def pages():
    """For each teacher, pages about their classes that open."""
    from classroom.models import Teacher
    from games.models import Game
    from tests.factories import client_for

    found = {}
    for teacher in Teacher.objects.all():
        paths = found[teacher.username] = []
        for school_class in teacher.classes.all():
            about = ("", "/report", "/report/claims", "/report/assignments", "/games", "/parents")
            paths += [f"/classes/{school_class.pk}{page}" for page in about]
            paths += [f"/students/{each.pk}/report" for each in school_class.students.all()]
            paths += [f"/assignments/{each.pk}" for each in school_class.assignments.all()]
        over = Game.objects.filter(assignment__school_class__teachers=teacher, status="finished")
        paths += [f"/games/{game.pk}/replay" for game in over]
        client = client_for(teacher)
        assert all(client.get(path).status_code == 200 for path in paths)
    return found


def what_is_offered(ids):
    from classroom.models import Teacher
    from tests.factories import client_for

    commands = [f"cardinal {name}".strip() for name in COMMANDS]
    commands += [f"benchmarks.{name}" for name in BENCHMARKS]
    client = client_for(Teacher.objects.get(username="teacher"))
    return {
        "routes": sorted(offered.routes()),
        "commands": {name: sorted(offered.flags(help_of(name))) for name in commands},
        "settings": sorted(offered.settings()),
        "export columns": offered.export_columns(client, ids["class"], ids["student"]),
    }


def help_of(command):
    return subprocess.check_output([sys.executable, "-m", *command.split(), "--help"], text=True)


def write_json(file, value):
    file.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            CARDINAL_DATA_DIR=data,
            DATABASE_URL="",
            REDIS_URL="",
            DJANGO_SETTINGS_MODULE="cardinal.settings",
        )
        django.setup()
        from django.test.utils import setup_test_environment

        setup_test_environment()
        record(Path(sys.argv[1]), sys.argv[2])
