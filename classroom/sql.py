"""Plain SQL, for the few statements that every page, move or waiting question runs.

The ORM writes a query's SQL afresh each time, which takes ten times as long as running it. Anywhere
else, use the ORM. No model signals are sent, and no manager leaves out deleted rows.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import DateTimeField, Field, JSONField, Model

Row = TypeVar("Row", bound=Model)
# An attribute, and what makes its value ready for the database if anything must.
Writer = tuple[str, Callable[[Any], object] | None]

_TIME: "DateTimeField[Any, Any]" = DateTimeField()


def select(statement: str, *parameters: object) -> list[tuple[Any, ...]]:
    """JSON comes as text, and a time as `read_time` takes it."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)  # type: ignore[arg-type]
        rows: list[tuple[Any, ...]] = cursor.fetchall()
    return rows


def execute(statement: str, *parameters: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)  # type: ignore[arg-type]


def execute_many(statement: str, rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(rows))


def marks(values: Collection[object]) -> str:
    """A placeholder for each, to go after IN. There must be at least one."""
    return f"({', '.join(['%s'] * len(values))})"


def locking(clause: str) -> str:
    """A transaction on SQLite has the whole database already."""
    return clause if connection.vendor == "postgresql" else ""


def write_time(moment: datetime) -> object:
    return _TIME.get_db_prep_value(moment, connections[DEFAULT_DB_ALIAS], prepared=True)


def read_time(stored: datetime) -> datetime:
    return stored.replace(tzinfo=UTC)


class Columns(Generic[Row]):
    """Some of a model's columns, to name in a statement. Any other loads when it is asked for."""

    def __init__(self, model: type[Row], *only: str, without: Collection[str] = ()) -> None:
        wanted = set(only) or {field.name for field in model._meta.fields} - set(without)
        fields = [field for field in model._meta.fields if field.name in wanted]
        self._model = model
        self._names = [field.attname for field in fields]
        self._listed = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)
        readers: dict[type, Callable[[Any], object]] = {
            DateTimeField: read_time,
            JSONField: msgspec.json.decode,
        }
        self._readers = [(n, readers[type(f)]) for n, f in enumerate(fields) if type(f) in readers]

    def __str__(self) -> str:
        return self._listed

    def __len__(self) -> int:
        return len(self._names)

    def build(self, row: Sequence[Any]) -> Row:
        values = list(row)
        for place, read in self._readers:
            if values[place] is not None:
                values[place] = read(values[place])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def where(self, condition: str, *parameters: object) -> list[Row]:
        statement = f"SELECT {self} FROM {self._model._meta.db_table} WHERE {condition}"
        return [self.build(row) for row in select(statement, *parameters)]

    def first(self, condition: str, *parameters: object) -> Row | None:
        return next(iter(self.where(condition, *parameters)), None)


def insert(row: Model) -> None:
    statement, (values,) = for_inserting(type(row), [row])
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(statement, values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{statement} RETURNING id", values)
            row.pk = cursor.fetchone()[0]
    row._state.adding = False


def for_inserting(model: type[Model], rows: Sequence[Model]) -> tuple[str, list[list[Any]]]:
    """The arguments of `execute_many`, which can be made ready before a transaction begins."""
    statement, writers = _insert_statement(model)
    return statement, [_values(row, writers) for row in rows]


def update(row: Model, *names: str) -> None:
    statement, writers = _update_statement(type(row), names)
    execute(statement, *_values(row, writers), row.pk)


def _values(row: Model, writers: Sequence[Writer]) -> list[Any]:
    values = []
    for name, write in writers:
        value = getattr(row, name)
        values.append(write(value) if write and value is not None else value)
    return values


def _writer(field: "Field[Any, Any]") -> Writer:
    writers: dict[type, Callable[[Any], object]] = {
        DateTimeField: write_time,
        JSONField: lambda value: msgspec.json.encode(value).decode(),
    }
    return field.attname, writers.get(type(field))


@cache
def _insert_statement(model: type[Model]) -> tuple[str, list[Writer]]:
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    statement = f"INSERT INTO {model._meta.db_table} ({names}) VALUES {marks(fields)}"
    return statement, list(map(_writer, fields))


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Writer]]:
    fields = [field for field in model._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", list(map(_writer, fields))
