"""Plain SQL, for the few statements that every page, move or waiting question runs.

The ORM writes a query's SQL afresh each time, which takes ten times as long as running it. Anywhere
else, use the ORM. No model signals are sent, and no manager leaves out deleted rows.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from functools import cache
from inspect import isroutine
from operator import attrgetter
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import AutoField, DateTimeField, JSONField, Model

Row = TypeVar("Row", bound=Model)
# The places in a row whose values must be made ready for the database, and what does that.
Writers = list[tuple[int, Callable[[Any], object]]]


def transaction_if_none() -> AbstractContextManager[None]:
    """`atomic` with no savepoint, for which SQLite would copy each page that is changed."""
    return transaction.atomic() if transaction.get_autocommit() else nullcontext()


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
    return clause if _on_postgresql() else ""


def write_time(moment: datetime) -> object:
    """As Django stores one: on SQLite, as text in UTC."""
    return moment if _on_postgresql() else str(moment.astimezone(UTC).replace(tzinfo=None))


def read_time(stored: datetime) -> datetime:
    return stored.replace(tzinfo=UTC)


class Columns(Generic[Row]):
    """Some of a model's columns, to name in a statement. Any other loads when it is asked for."""

    def __init__(self, model: type[Row], *only: str, without: Collection[str] = ()) -> None:
        stored = model._meta.concrete_fields
        wanted = set(only) or {field.name for field in stored} - set(without)
        fields = [field for field in stored if field.name in wanted]
        self._model = model
        self._names = [field.attname for field in fields]
        self._listed = ", ".join(f'{model._meta.db_table}."{name}"' for name in self._names)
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


def insert(model: type[Model], **values: object) -> int:
    """The new row's id. A column that is not given has its field's default."""
    defaults = _defaults(model, tuple(values))
    values |= {name: each() if callable(each) else each for name, each in defaults.items()}
    statement, writers = _insert_statement(model, tuple(values))
    with connection.cursor() as cursor:
        if _on_postgresql():
            cursor.execute(f"{statement} RETURNING id", _ready(values.values(), writers))
            return int(cursor.fetchone()[0])
        cursor.execute(statement, _ready(values.values(), writers))
        return int(cursor.lastrowid)


def for_inserting(model: type[Model], rows: Sequence[Model]) -> tuple[str, list[list[Any]]]:
    """The arguments of `execute_many`, which can be made ready before a transaction begins."""
    names = tuple(_defaults(model, ()))
    statement, writers = _insert_statement(model, names)
    return statement, [_ready(values, writers) for values in map(attrgetter(*names), rows)]


def update(model: type[Model], pk: int, **values: object) -> None:
    statement, writers = _update_statement(model, tuple(values))
    execute(statement, *_ready(values.values(), writers), pk)


def _on_postgresql() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def _ready(values: Iterable[object], writers: Writers) -> list[Any]:
    ready = list(values)
    for place, write in writers:
        if ready[place] is not None:
            ready[place] = write(ready[place])
    return ready


@cache
def _defaults(model: type[Model], given: tuple[str, ...]) -> dict[str, Any]:
    """The value of each other column, or the function that makes it. The database gives the id."""
    blank = model()
    return {
        field.attname: field.default if isroutine(field.default) else getattr(blank, field.attname)
        for field in model._meta.concrete_fields
        if field.attname not in given and not isinstance(field, AutoField)
    }


def _writers(model: type[Model], names: Sequence[str]) -> Writers:
    writers: dict[type, Callable[[Any], object]] = {
        DateTimeField: write_time,
        JSONField: lambda value: msgspec.json.encode(value).decode(),
    }
    kinds = (type(model._meta.get_field(name)) for name in names)
    return [(place, writers[kind]) for place, kind in enumerate(kinds) if kind in writers]


@cache
def _insert_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, Writers]:
    listed = ", ".join(f'"{name}"' for name in names)
    statement = f"INSERT INTO {model._meta.db_table} ({listed}) VALUES {marks(names)}"
    return statement, _writers(model, names)


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, Writers]:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", _writers(model, names)
