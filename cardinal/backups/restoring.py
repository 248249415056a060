"""Bringing a school back: build the tables as they were, fill them, then migrate to today."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, JSONField, Model

from cardinal.backups import archive, last_ids, safety_copies, schema, tables
from cardinal.server import locks
from classroom.models import SchoolClass, Teacher


def restore(file: Path, *, overwrite: bool = False) -> archive.Manifest:
    """All or nothing: until it has all worked, the database stays as it was."""
    with archive.checked(file) as (zipped, manifest), locks.nothing_running():
        occupied = _holds_a_school()
        if occupied and not overwrite:
            raise CommandError(
                "There is already a school here. To replace it with the backup, add --overwrite."
            )
        empty_database = (
            _new_sqlite_file(keep_old=occupied)
            if connection.vendor == "sqlite"
            else _emptied_postgresql()
        )
        try:
            with empty_database:
                models = _build_tables(set(manifest.migrations))
                _fill_tables(models, zipped, manifest)
                last_ids.set_aside()
                executor = MigrationExecutor(connection, _settle_constraints)
                executor.migrate(executor.loader.graph.leaf_nodes())
                last_ids.put_back()
        except (DataError, IntegrityError) as error:
            raise CommandError(
                f"The backup does not fit this database: {str(error).splitlines()[0]}. "
                "Nothing was changed."
            ) from None
    return manifest


def _holds_a_school() -> bool:
    try:
        present = connection.introspection.table_names()
        return any(
            model._meta.db_table in present and model._base_manager.exists()
            for model in (Teacher, SchoolClass)
        )
    except DatabaseError:
        # Too damaged to read, but it may still be somebody's only copy.
        return True


@contextmanager
def _new_sqlite_file(keep_old: bool) -> Iterator[None]:
    """SQLite cannot alter tables inside a transaction of ours, so work beside the real file."""
    real = Path(connection.settings_dict["NAME"])
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        draft = Path(folder) / real.name
        connection.close()
        connection.settings_dict["NAME"] = draft
        try:
            yield
            with connection.cursor() as cursor:
                # Closing would do this too, but would keep quiet about a full disk.
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.close()
            connection.settings_dict["NAME"] = real
        if keep_old:
            safety_copies.before_restore(real)
        for suffix in ("-wal", "-shm"):
            Path(f"{real}{suffix}").unlink(missing_ok=True)
        draft.replace(real)


@contextmanager
def _emptied_postgresql() -> Iterator[None]:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield
        # Until it has counted the new rows, PostgreSQL plans as if the tables were empty.
        cursor.execute("ANALYZE")


def _build_tables(migrations: set[schema.Migration]) -> list[type[Model]]:
    executor = MigrationExecutor(connection, _settle_constraints)
    loader = executor.loader
    if not migrations <= set(loader.graph.nodes):
        # They may have been squashed since.
        loader.replace_migrations = False  # type: ignore[attr-defined]
        loader.build_graph()
    if not migrations <= set(loader.graph.nodes):
        raise archive.too_new()
    superseded = {
        parent.key
        for migration in migrations
        for parent in loader.graph.node_map[migration].parents
        if parent.key[0] == migration[0]
    }
    return schema.tables_of(executor.migrate(sorted(migrations - superseded)))


def _settle_constraints(action: str, *details: Any) -> None:
    # PostgreSQL will not alter a table while checks on its rows are put off.
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _fill_tables(models: list[type[Model]], zipped: ZipFile, manifest: archive.Manifest) -> None:
    expected = {model._meta.db_table: set(tables.stored_fields(model)) for model in models}
    if expected != {name: set(table.columns) for name, table in manifest.tables.items()}:
        raise DataError("its tables are not those of its migrations")
    with connection.constraint_checks_disabled(), transaction.atomic():
        for model in models:
            _fill_table(model, zipped, manifest.tables[model._meta.db_table])
        connection.check_constraints()


def _fill_table(model: type[Model], zipped: ZipFile, table: archive.Table) -> None:
    # Plain SQL, because the ORM would stamp `auto_now` fields with today.
    quote, by_column = connection.ops.quote_name, tables.stored_fields(model)
    name, fields = quote(model._meta.db_table), [by_column[column] for column in table.columns]
    columns, blanks = ", ".join(map(quote, table.columns)), ", ".join(["%s"] * len(fields))
    rows = archive.read_rows(zipped, model._meta.db_table)
    with connection.cursor() as cursor:
        # A migration may have put rows of its own here.
        cursor.execute(f"DELETE FROM {name}")
        while batch := [list(map(_for_database, fields, row)) for row in islice(rows, 500)]:
            cursor.executemany(f"INSERT INTO {name} ({columns}) VALUES ({blanks})", batch)
    if table.last_id:
        tables.set_last_id(model, table.last_id)


def _for_database(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None and isinstance(field, JSONField) and not field.null:
        return connection.ops.adapt_json_value(None, None)
    return field.get_db_prep_save(field.to_python(value), connection)
