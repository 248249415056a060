"""What `record.py` wrote down. Never edit those files: schools hold others like them."""

import json
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from django.test import Client

FOLDER = Path(__file__).with_name("430bdf5")
SCHOOL = json.loads((FOLDER / "school.json").read_bytes())
OFFERED = json.loads((FOLDER / "offered.json").read_bytes())
IDS = SCHOOL["ids"]
STORED_AT = datetime.fromisoformat(SCHOOL["stored at"])


def rows(table):
    """A table as the release stored it, read without any of today's code."""
    with ZipFile(FOLDER / "backup.zip") as backup:
        columns = json.loads(backup.read("manifest.json"))["tables"][table]["columns"]
        lines = backup.read(f"tables/{table}.jsonl").splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def signed_in_teacher(username="teacher"):
    client = Client()
    answer = client.post("/sign-in", {"username": username, "password": SCHOOL["password"]})
    assert answer.get("Location") == "/classes"
    return client
