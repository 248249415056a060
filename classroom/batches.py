"""Long changes, made in steps so short that no game waits for the database.

A change is a generator, which yields after each transaction. It finds what is left to do in the
database, so one that is cut short anywhere carries on when it is begun again.
"""

import math
import time
from collections.abc import Iterator
from typing import Any

from django.db import models, transaction
from django.db.models import ForeignObjectRel, QuerySet

Steps = Iterator[None]

ROWS_A_STEP = 250
LONGEST_REST_SECONDS = 0.1


def take(steps: Steps, seconds: float = math.inf) -> None:
    """Take steps until they or the seconds run out."""
    began = resumed = time.monotonic()
    for _ in steps:
        # Another writer finds its turn only by trying, so rest as long as we worked.
        time.sleep(min(time.monotonic() - resumed, LONGEST_REST_SECONDS))
        resumed = time.monotonic()
        if resumed - began >= seconds:
            break


def ids_of(rows: QuerySet[Any], size: int | None = None) -> Iterator[list[int]]:
    """Batches of these rows' ids. The caller must take each batch out of `rows`."""
    while ids := list(rows.order_by().values_list("pk", flat=True)[: size or ROWS_A_STEP]):
        yield ids


def remove(rows: QuerySet[Any]) -> Steps:
    """What `rows.delete()` does, beginning with the rows that depend on them."""
    for ids in ids_of(rows):
        for link in rows.model._meta.get_fields(include_hidden=True):
            if isinstance(link, ForeignObjectRel) and not link.many_to_many:
                yield from _cut(link, ids)
        with transaction.atomic():
            _free(rows.model, ids).delete()
        yield


def _cut(link: ForeignObjectRel, ids: list[int]) -> Steps:
    model, name = link.field.model, link.field.name
    dependents = model._base_manager.filter(**{f"{name}__in": ids})
    if link.on_delete is models.CASCADE:
        yield from remove(dependents)
    elif link.on_delete is models.SET_NULL:
        for batch in ids_of(dependents):
            with transaction.atomic():
                _free(model, batch).update(**{name: None})
            yield


def _free(model: type[models.Model], ids: list[int]) -> QuerySet[Any]:
    """Those that nobody holds. The rest wait for a later step, so a step is in no deadlock."""
    rows = model._base_manager.order_by()
    return rows.filter(pk__in=rows.filter(pk__in=ids).select_for_update(skip_locked=True))
