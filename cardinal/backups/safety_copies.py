"""The copies that the default set-up makes of itself before anything risky."""

import shutil
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from cardinal.backups import saving, schema

# Long enough to notice a bad upgrade, and short enough that an erased child does not linger.
KEPT_FOR = timedelta(days=30)


def folder() -> Path:
    path = Path(settings.DATA_DIR) / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def before_upgrade() -> Path:
    # An upgrade that fails at every restart rewrites one file, and does not fill the disk.
    file = folder() / f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(schema.applied())}.zip"
    saving.save(file, overwrite=True)
    return file


def before_restore(database: Path) -> None:
    """A plain copy, as the database being replaced may be too damaged to read."""
    copy = folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            shutil.copyfile(f"{database}{suffix}", f"{copy}{suffix}")


def remove_old() -> None:
    oldest = (timezone.now() - KEPT_FOR).timestamp()
    for file in [*folder().glob("before-upgrade-*"), *folder().glob("before-restore-*")]:
        if file.stat().st_mtime < oldest:
            file.unlink(missing_ok=True)
    # What a restore left when it was killed. None can be under way while a server runs this.
    for draft in Path(settings.DATA_DIR).glob("restoring-*"):
        shutil.rmtree(draft, ignore_errors=True)
