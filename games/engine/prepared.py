"""The few statements that every move runs, with their SQL written once.

The ORM writes a query's SQL afresh each time, which takes several times longer than running it.
Only logging moves and catching up need this: elsewhere, use the ORM. No model signals are sent.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet


class Select:
    """A `values_list` with one parameter, to be run with other values of it."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._query = rows.query
        self._by_vendor: dict[str, tuple[str, Any]] = {}

    def _compile(self) -> tuple[str, Any]:
        compiler = self._query.get_compiler(DEFAULT_DB_ALIAS)
        sql, (_parameter,) = compiler.as_sql()
        return sql, compiler.get_converters([column for column, _, _ in compiler.select])

    def __call__(self, parameter: int) -> list[list[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        if database.vendor not in self._by_vendor:
            self._by_vendor[database.vendor] = self._compile()
        sql, converters = self._by_vendor[database.vendor]
        with database.cursor() as cursor:
            cursor.execute(sql, [parameter])
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for place, (steps, column) in converters.items():
                for convert in steps:
                    row[place] = convert(row[place], column, database)
        return rows


def columns(model: type[Model], *, without: str = "") -> list[str]:
    """A model's own columns, in the order that `Model.from_db` takes them."""
    return [field.attname for field in model._meta.fields if field.name != without]


def insert(row: Model) -> None:
    sql, (values,) = for_inserting(type(row), [row])
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(sql, values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", values)
            row.pk = cursor.fetchone()[0]
    row._state.adding = False


def for_inserting(model: type[Model], rows: Sequence[Model]) -> tuple[str, list[list[Any]]]:
    """The arguments of `executemany`, which can be made ready before a transaction begins."""
    sql, fields = _insert_statement(model)
    return sql, [_values(row, fields) for row in rows]


def update(row: Model, *names: str) -> None:
    sql, fields = _update_statement(type(row), names)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, _values(row, fields))


def _values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


@cache
def _insert_statement(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    names = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    return sql, fields


@cache
def _update_statement(
    model: type[Model], names: tuple[str, ...]
) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", [*fields, model._meta.pk]
