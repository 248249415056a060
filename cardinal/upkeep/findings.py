"""How Cardinal is, and what to do about it. Nothing here is about a child."""

import os
import shutil
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from cardinal import __version__
from cardinal.upkeep import nightly, notes
from classroom.models import School

LOW_DISK = 2**30
BACKGROUND_LATE = timedelta(minutes=5)
CERTIFICATE_WARNING = timedelta(days=21)


class Finding(NamedTuple):
    name: str
    said: str
    # What to do, if anything is wrong.
    advice: str = ""


def findings(school: School) -> list[Finding]:
    certificate = notes.read(notes.Server).certificate
    found = [Finding(_("Version"), __version__), backups(school), disk(), background()]
    return [*found, of_certificate(Path(certificate))] if certificate else found


def when(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j M Y, H:i")


def backups(school: School) -> Finding:
    last, name = notes.read(notes.Backups), _("Last good backup")
    said = _("%s, and it restores") % when(last.good_at) if last.good_at else _("None yet")
    if not school.backup_folder:
        return Finding(
            name,
            said,
            _("Nightly backups are off. Choose their folder: School, then Nightly backups."),
        )
    if last.tried_folder != school.backup_folder or not (last.good_at or last.problem):
        return Finding(name, _("One is about to be made"))
    if last.problem:
        advice = _("%s Mend that, or choose another folder. Cardinal tries again every hour.")
        return Finding(name, said, advice % last.problem)
    if not os.path.exists(last.good_file):  # noqa: PTH110 (a drive that has gone can raise)
        return Finding(name, said, _("%s has gone. Is its drive connected?") % last.good_file)
    if last.good_at and timezone.now() - last.good_at > nightly.OVERDUE + nightly.RETRY_AFTER:
        return Finding(
            name, said, _("That is over two days ago. Leave Cardinal running for an hour.")
        )
    return Finding(name, said)


def disk() -> Finding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    # Proving a backup takes room for a second database.
    needed = LOW_DISK + sum(
        file.stat().st_size for file in Path(settings.DATA_DIR).glob("cardinal.sqlite3")
    )
    advice = (
        _("Make room on the disk that holds %s. Games stop when it is full.") % settings.DATA_DIR
    )
    return Finding(_("Free disk"), filesizeformat(free), advice if free < needed else "")


def background() -> Finding:
    ran_at, name = notes.read(notes.Background).ran_at, _("Background work")
    if ran_at and abs(timezone.now() - ran_at) < BACKGROUND_LATE:
        return Finding(name, _("Running"))
    command = "cardinal worker" if settings.REDIS_URL else "cardinal serve"
    said = _("Last ran on %s") % when(ran_at) if ran_at else _("Has not run")
    return Finding(
        name, said, _("Reports and backups wait for it. Start or restart “%s”.") % command
    )


def of_certificate(file: Path) -> Finding:
    name, renew = _("Certificate"), _("Put a new one at %s, and restart Cardinal.") % file
    try:
        ends = x509.load_pem_x509_certificates(file.read_bytes())[0].not_valid_after_utc
    except (OSError, ValueError):
        return Finding(name, _("Cannot be read"), renew)
    is_ending = ends - timezone.now() < CERTIFICATE_WARNING
    return Finding(name, _("Ends on %s") % when(ends), renew if is_ending else "")
