from typing import Any, Self

from django.db.backends.sqlite3 import schema


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    """Keeps each table's last id through a migration.

    Django changes a table by copying it, and the copy would give out the ids of its last deleted
    rows again. An erased child's would then point at somebody else.
    """

    def __enter__(self) -> Self:
        super().__enter__()
        self._last_ids = []
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
            if cursor.fetchone():
                self._last_ids = cursor.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
        return self

    def __exit__(self, error_type: Any, *error: Any) -> None:
        if error_type is None and self._last_ids:
            with self.connection.cursor() as cursor:
                cursor.executemany(
                    "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", self._last_ids
                )
        super().__exit__(error_type, *error)
