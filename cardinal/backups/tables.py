"""What saving and restoring both need to know about a table, on either database."""

from typing import Any

from django.db import connection
from django.db.models import Field, Model

from cardinal.backups import last_ids


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {
        field.column: field
        for field in model._meta.local_fields
        if field.column and not field.generated
    }


def last_id(model: type[Model]) -> int | None:
    if not model._meta.auto_field:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(
                "SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table]
            )
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [model._meta.db_table, model._meta.auto_field.column],
            )
        row = cursor.fetchone()
    given_out = row[0] if row else None
    return max(given_out or 0, last_ids.waiting(model._meta.db_table)) or None


def set_last_id(model: type[Model], value: int) -> None:
    """So that no id is ever used twice: an erased child's would point at somebody else."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, value])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, value],
            )
