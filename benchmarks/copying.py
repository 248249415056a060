"""Making a long log in seconds, by copying a short one in SQL."""

from collections.abc import Mapping, Sequence

from django.db import connection, transaction
from django.db.models import DateTimeField, Max, Model


def last_id(model: type[Model]) -> int:
    return int(model._default_manager.aggregate(last=Max("pk"))["last"])


class Copier:
    """Copies the rows that these models hold now. For SQLite, whose ids need no resetting."""

    def __init__(
        self, models: Sequence[type[Model]], strides: Mapping[type[Model], int] = {}
    ) -> None:
        """`strides` is for rows that exist already: how far on in their ids each copy points."""
        self._last_ids = {model: last_id(model) for model in models}
        self._strides = {**self._last_ids, **strides}

    @transaction.atomic
    def copy(self, number: int, days_later: int = 0) -> None:
        """Add copy `number`, counting from 1. Its rows point to each other, not the originals."""
        for model, last in self._last_ids.items():
            columns, values = [], []
            for field in model._meta.concrete_fields:
                column = f'"{field.column}"'
                columns.append(column)
                points_to = field.related_model or (model if field.primary_key else None)
                if days_later and isinstance(field, DateTimeField):
                    values.append(f"datetime({column}, '+{days_later} days')")
                elif isinstance(points_to, type) and points_to in self._strides:
                    values.append(f"{column} + {number * self._strides[points_to]}")
                else:
                    values.append(column)
            table = model._meta.db_table
            with connection.cursor() as cursor:
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(columns)}) "
                    f"SELECT {', '.join(values)} FROM {table} WHERE {model._meta.pk.column} <= %s",
                    [last],
                )
