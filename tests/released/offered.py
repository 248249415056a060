"""What a checkout offers to schools and their scripts, as a set of names of each kind.

`record.py` runs this on the release, so it uses nothing of Cardinal's that is not public.
"""

import csv
import os
import re
import runpy
from importlib.util import find_spec
from io import BytesIO
from unittest import mock

from django.urls import get_resolver
from openpyxl import load_workbook

EXPORTS = {
    "classes": ("report", "report-and-log", "figures", "log"),
    "students": ("everything", "report", "report-and-log", "figures", "log"),
}


def routes(patterns=None, prefix="/"):
    """Each address, with `*` for whatever varies."""
    found = set()
    for each in get_resolver().url_patterns if patterns is None else patterns:
        address = prefix + re.sub(r"<.*?>", "*", str(each.pattern))
        found |= routes(each.url_patterns, address) if hasattr(each, "url_patterns") else {address}
    return found


def flags(help_text):
    usage = help_text.split("\n\n")[0]
    return set(re.findall(r"--[a-z-]+", usage))


def settings():
    """The environment variables that the settings look up."""
    asked = set()

    class Watched(dict):
        def get(self, name, default=None):
            asked.add(name)
            return super().get(name, default)

    with mock.patch("os.environ", Watched(os.environ)):
        runpy.run_path(find_spec("cardinal.settings").origin)
    return {name for name in asked if name.startswith(("CARDINAL_", "DATABASE_", "REDIS_"))}


def export_columns(client, class_id, student_id):
    """The headings of every file that the signed-in teacher can download, sheet by sheet."""
    found = {}
    for subject, number in (("classes", class_id), ("students", student_id)):
        for contents in EXPORTS[subject]:
            download = client.post(f"/{subject}/{number}/export", {"contents": contents})
            for sheet, headings in _headings(download).items():
                found[f"{subject}, {contents}, {sheet}"] = headings
    return found


def _headings(download):
    content = download.getvalue()
    if download["Content-Type"].startswith("text/csv"):
        return {"CSV": next(csv.reader(content.decode("utf-8-sig").splitlines()))}
    book = load_workbook(BytesIO(content), read_only=True)
    return {sheet.title: list(next(sheet.values)) for sheet in book}
