"""A long log in seconds: the sample class's games, copied over and over in SQL."""

import msgspec
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model

from analytics.catch_up.position import Position
from analytics.models import Bookmark, Mark
from analytics.sample import make_sample_class
from classroom.models import SchoolClass, Teacher
from games.models import Claim, Game, Move, Seat

COPIED: tuple[type[Model], ...] = (Game, Seat, Move, Claim, Mark)


def class_with_a_year(teacher: Teacher, claims: int) -> SchoolClass:
    """For a school with no games yet. The running totals count only the first copy."""
    school_class = make_sample_class(teacher)
    copies = -(-claims // Claim.objects.count())
    last = {model: _last_id(model) for model in COPIED}
    for copy in range(1, copies):
        with transaction.atomic():
            for model in COPIED:
                _copy(model, copy, last)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(COPIED)):
            cursor.execute(statement)
    # The copies have their marks already, so catching up passes over them.
    Bookmark.objects.update(position=msgspec.to_builtins(Position(_last_id(Move))))
    return school_class


def _last_id(model: type[Model]) -> int:
    return int(model._default_manager.aggregate(last=Max("pk"))["last"])


def _copy(model: type[Model], copy: int, last: dict[type[Model], int]) -> None:
    quote = connection.ops.quote_name
    columns, values = [], []
    for field in model._meta.concrete_fields:
        points_to = field.related_model or (model if field.primary_key else None)
        columns.append(quote(str(field.column)))
        shift = next((copy * ids for each, ids in last.items() if each is points_to), 0)
        values.append(f"{columns[-1]} + {shift}" if shift else columns[-1])
    table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM {table} WHERE {key} <= %s",
            [last[model]],
        )
