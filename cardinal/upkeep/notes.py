"""What one process notes for the others to read. As files, they are in no backup."""

import os
import secrets
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
from django.conf import settings


class Backups(msgspec.Struct):
    good_at: datetime | None = None
    good_file: str = ""
    tried_at: datetime | None = None
    tried_folder: str = ""
    problem: str = ""
    under_way: bool = False
    # Begins each file's name. Another school, or a restored copy of this one, has its own.
    series: str = msgspec.field(default_factory=lambda: secrets.token_hex(3))


class Background(msgspec.Struct):
    ran_at: datetime | None = None


class Server(msgspec.Struct):
    """How the latest server was started, which the doctor's own settings may not say."""

    host: str = ""
    port: int = 0
    public_url: str | None = None
    certificate: str = ""


Note = TypeVar("Note", Backups, Background, Server)


def read(kind: type[Note]) -> Note:
    try:
        return msgspec.json.decode(_file(kind).read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        return kind()


def write(note: Backups | Background | Server) -> None:
    draft = _file(type(note)).with_suffix(f".{os.getpid()}.partial")
    draft.parent.mkdir(exist_ok=True)
    draft.write_bytes(msgspec.json.encode(note))
    draft.replace(_file(type(note)))


def _file(kind: type) -> Path:
    return Path(settings.DATA_DIR) / "upkeep" / f"{kind.__name__.lower()}.json"
