"""The backup file: a zip holding a manifest, and each table as one JSON array to a line."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any
from uuid import UUID
from zipfile import BadZipFile, ZipFile

import msgspec
from django.core.management import CommandError
from django.utils.duration import duration_iso_string

# Every later release must read every earlier format.
FORMAT = 1
MANIFEST = "manifest.json"
# What zipfile raises depends on which byte is wrong.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class Table(msgspec.Struct):
    columns: list[str]
    rows: Count
    sha256: str
    # The highest id ever given out, which may belong to a row since deleted.
    last_id: Count | None


class AnyManifest(msgspec.Struct):
    """All that is known of a later release's manifest."""

    format: Annotated[int, msgspec.Meta(ge=1)]


class Manifest(AnyManifest):
    cardinal: str
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


def write_rows(archive: ZipFile, table: str, rows: Iterable[Sequence[Any]]) -> tuple[int, str]:
    """Returns how many rows there were, and their checksum."""
    encoder = json.JSONEncoder(separators=(",", ":"), default=_as_text)
    count, checksum = 0, hashlib.sha256()
    with archive.open(_member(table), "w", force_zip64=True) as member:
        for row in rows:
            line = encoder.encode(row).encode() + b"\n"
            member.write(line)
            checksum.update(line)
            count += 1
    return count, checksum.hexdigest()


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def read_rows(archive: ZipFile, table: str) -> Iterator[list[Any]]:
    with archive.open(_member(table)) as member:
        yield from map(json.loads, member)


@contextmanager
def checked(file: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Opens a backup, once all of it has been read and found whole."""
    with file.open("rb") as stream:
        try:
            archive = ZipFile(stream)
            manifest = _read_manifest(archive)
            for name, table in manifest.tables.items():
                with archive.open(_member(name)) as member:
                    checksum = hashlib.file_digest(member, "sha256")  # type: ignore[call-overload]
                if checksum.hexdigest() != table.sha256:
                    raise BadZipFile
        except (*DAMAGE, msgspec.DecodeError):
            raise CommandError(
                f"{file} is damaged, or is not a Cardinal backup. Nothing was changed."
            ) from None
        yield archive, manifest


def _read_manifest(archive: ZipFile) -> Manifest:
    text = archive.read(MANIFEST)
    if msgspec.json.decode(text, type=AnyManifest).format > FORMAT:
        raise too_new()
    return msgspec.json.decode(text, type=Manifest)


def too_new() -> CommandError:
    return CommandError("This backup was made by a newer Cardinal. Upgrade, and then restore it.")


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _as_text(value: Any) -> str:
    """A form that the field's `to_python` reads back. Django's own encoder drops microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
