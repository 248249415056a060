"""Bring each catalogue up to date with the words on children's and parents' pages, and compile it.

python -m scripts.translations
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from classroom.languages import OTHERS

ROOT = Path(__file__).resolve().parent.parent
# The files whose words a child or a parent can read. A game's own are found by their names.
FOR_CHILDREN = """
    templates/[45]*.html templates/base.html templates/error.html templates/student.html
    templates/analytics/personal/*.html templates/classroom/join/*.html
    templates/classroom/school_accounts/button.html templates/games/*/**/*.html
    templates/games/how_to_play.html templates/games/pages.html templates/games/replay.html
    templates/games/play.html templates/games/rules_links.html
    analytics/personal/*.py analytics/reports/wording.py classroom/signing_in/*.py
    classroom/school_accounts/views.py games/*/entry.py games/*/form.py games/*/guide.py
    games/*/templatetags/*.py games/assignments/titles.py games/collection/*.py games/engine/*.py
    games/free_play/actions.py games/guide/*.py games/home/*.py games/live/*.py
    games/templatetags/*.py
"""
FOR_TEACHERS = """
    templates/analytics/personal/parents.html templates/games/assignments/*.html
    templates/games/lessons/*.html templates/games/taught/*.html
    templates/games/tables_*/results.html
    templates/games/free_play/class_settings.html games/templatetags/assignments.py
"""


def catalogue(language: str) -> Path:
    return ROOT / "cardinal" / "locale" / language / "LC_MESSAGES" / "django.po"


def words_in_use() -> polib.POFile:
    with tempfile.TemporaryDirectory() as folder:
        for file in _matching(FOR_CHILDREN) - _matching(FOR_TEACHERS):
            copy = folder / file.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        Path(folder, "locale").mkdir()
        extract = "makemessages --locale=en --add-location=file --verbosity=0"
        command = [sys.executable, "-m", "django", *extract.split()]
        subprocess.run(command, cwd=folder, env=_without_settings(), check=True)
        return polib.pofile(f"{folder}/locale/en/LC_MESSAGES/django.po")


def _matching(patterns: str) -> set[Path]:
    return {file for pattern in patterns.split() for file in ROOT.glob(pattern)}


def _without_settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}


def main() -> None:
    wanted = words_in_use()
    for language in OTHERS:
        words = polib.pofile(str(catalogue(language)), wrapwidth=120)
        words.merge(wanted)
        words[:] = [entry for entry in words if not entry.obsolete]
        words.save()
        words.save_as_mofile(str(catalogue(language).with_suffix(".mo")))
        print(f"{language}: {len(words.untranslated_entries())} of {len(words)} to translate")


if __name__ == "__main__":
    main()
