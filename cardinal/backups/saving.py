"""Writing a backup while games go on."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from cardinal import __version__
from cardinal.backups import archive, schema, tables

# A session's key is enough to be signed in as its teacher.
LEFT_EMPTY = {"django_session"}


def save(file: Path, *, overwrite: bool = False) -> archive.Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if file.is_dir():
        raise CommandError(f"{file} is a folder. Name a file, such as {file / 'cardinal.zip'}.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}.")
    if file.exists() and not overwrite:
        raise CommandError(f"{file} already exists. Choose another name, or add --overwrite.")
    descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=file.name, suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=3) as zipped, _snapshot():
                manifest = _write_school(zipped)
            stream.flush()
            os.fsync(stream.fileno())
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read inside sees one moment, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not atomic(), whose BEGIN IMMEDIATE would stop every game until we finished.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _write_school(zipped: ZipFile) -> archive.Manifest:
    migrations = schema.applied()
    if not migrations:
        raise CommandError(
            "There is no school here to back up. Check CARDINAL_DATA_DIR and DATABASE_URL."
        )
    manifest = archive.Manifest(
        format=archive.FORMAT,
        cardinal=__version__,
        made_at=timezone.now(),
        migrations=migrations,
        # The database's own models, which are older than the code's just before an upgrade.
        tables={
            model._meta.db_table: _write_table(zipped, model)
            for model in schema.models_after(migrations)
        },
    )
    archive.write_manifest(zipped, manifest)
    return manifest


def _write_table(zipped: ZipFile, model: type[Model]) -> archive.Table:
    name, fields = model._meta.db_table, tables.stored_fields(model)
    rows = model._base_manager.order_by("pk").values_list(*(f.attname for f in fields.values()))
    count, checksum = archive.write_rows(
        zipped, name, [] if name in LEFT_EMPTY else rows.iterator(chunk_size=500)
    )
    return archive.Table(list(fields), count, checksum, tables.last_id(model))
