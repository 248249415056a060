"""Which migrations a database has had, and the models as they stood then."""

from collections.abc import Iterable

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

Migration = tuple[str, str]


def applied() -> list[Migration]:
    loader = MigrationLoader(connection)
    known = set(loader.disk_migrations)
    known.update(old for squashed in loader.replacements.values() for old in squashed.replaces)
    if unknown := sorted(set(loader.applied_migrations) - known):
        raise CommandError(
            f"The database was last used by a newer Cardinal (it has {'.'.join(unknown[-1])}). "
            "Install that version, or restore an earlier backup."
        )
    return sorted(set(loader.applied_migrations) & set(loader.graph.nodes))


def pending() -> set[Migration]:
    return set(MigrationLoader(connection).graph.nodes) - set(applied())


def check_tables() -> None:
    """A development version may have changed a migration after this database had it."""
    with connection.cursor() as cursor:
        present = connection.introspection.table_names(cursor)
        for model in models_after(applied()):
            table = model._meta.db_table
            if table in present:
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} LIMIT 0")
                columns = {column[0] for column in cursor.description}
                if columns >= {field.column for field in model._meta.local_concrete_fields}:
                    continue
            where = "DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
            raise CommandError(
                f"The data in {where} is from another version of Cardinal and cannot be upgraded "
                f"({table} differs). Use that version, or move the data away to start afresh."
            )


def models_after(migrations: Iterable[Migration]) -> list[type[Model]]:
    return tables_of(MigrationLoader(connection).graph.make_state(list(migrations)))


def tables_of(state: ProjectState) -> list[type[Model]]:
    """One model for each table, those behind many-to-many fields included."""
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]
