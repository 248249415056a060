"""A backup each night, which counts only once it has been restored."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from cardinal.backups import archive, saving
from cardinal.upkeep import notes
from classroom.models import School
from games.models import Lesson

KEPT = 7
HOUR = 2
RETRY_AFTER = timedelta(hours=1)
# A laptop that was off all night catches up between lessons, but does not wait for ever.
OVERDUE = timedelta(days=2)


def is_due(school: School) -> bool:
    last, now = notes.read(notes.Backups), timezone.localtime(timezone=ZoneInfo(school.time_zone))
    if not school.backup_folder:
        return False
    if last.tried_folder != school.backup_folder:
        return True
    if last.tried_at and abs(now - last.tried_at) < RETRY_AFTER:
        return False
    if last.problem or last.good_at is None or abs(now - last.good_at) > OVERDUE:
        return True
    tonight = (now - timedelta(hours=HOUR)).replace(hour=HOUR, minute=0)
    return last.good_at < tonight and not Lesson.objects.filter(ended_at=None).exists()


def back_up(school: School) -> None:
    last = notes.read(notes.Backups)
    last.tried_at, last.tried_folder = timezone.now(), school.backup_folder
    if last.under_way:
        last.problem = "The last backup did not finish. The computer may be short of memory."
    last.under_way = True
    # Noted first, so that one which brings the process down is not tried every minute.
    notes.write(last)
    try:
        made = _make(Path(school.backup_folder), last.series, ZoneInfo(school.time_zone))
        last.good_at, last.good_file, last.problem = last.tried_at, str(made), ""
    except (CommandError, DatabaseError, sqlite3.Error) as error:
        last.problem = str(error).splitlines()[0]
    except OSError as error:
        last.problem = f"Cannot write to {school.backup_folder}: {error.strerror}."
    last.under_way = False
    notes.write(last)


def _make(folder: Path, series: str, zone: ZoneInfo) -> Path:
    draft = folder / f"cardinal-{series}.unproved"
    file = folder / f"cardinal-{series}-{timezone.localdate(timezone=zone)}.zip"
    for left_over in folder.glob(f"{draft.name}*"):
        left_over.unlink()
    try:
        _prove(draft, saving.save(draft))
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    # A file that somebody has renamed or copied is theirs to keep.
    ours = folder.glob(f"cardinal-{series}-????-??-??.zip")
    earlier = sorted((each for each in ours if each < file), reverse=True)
    for old in earlier[KEPT - 1 :]:
        old.unlink()
    return file


def _prove(file: Path, manifest: archive.Manifest) -> None:
    """Restore it with the command that a technician would use, and count what arrives."""
    for left_over in Path(settings.DATA_DIR).glob("proving-*"):
        shutil.rmtree(left_over, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="proving-") as trial:
        apart = {
            "CARDINAL_DATA_DIR": trial,
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_SETTINGS_MODULE": "cardinal.settings",
        }
        restored = subprocess.run(
            [sys.executable, "-m", "cardinal", "restore", str(file)],
            env=os.environ | apart,
            cwd=Path(settings.PACKAGE_DIR).parent,
            capture_output=True,
            text=True,
        )
        if restored.returncode:
            reason = restored.stderr.strip().rpartition("\n")[2].removeprefix("cardinal: ")
            raise CommandError(f"The backup did not restore: {reason}")
        with closing(sqlite3.connect(Path(trial) / "cardinal.sqlite3")) as database:
            for name, table in manifest.tables.items():
                if database.execute(f'SELECT count(*) FROM "{name}"').fetchone() != (table.rows,):
                    raise CommandError(f"The backup did not restore: {name} is not whole.")
