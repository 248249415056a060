"""Django's SQLite backend, with this process's transactions queueing for their turn.

Left to itself, a writer that finds SQLite busy sleeps for up to 100 ms and tries again, so on a
busy server it keeps missing its chance, and the database stands idle meanwhile.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from cardinal.sqlite.schema import DatabaseSchemaEditor

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor
    _has_turn = False

    def set_autocommit(self, autocommit: bool, *arguments: Any, **options: Any) -> None:
        """Turning it off begins a transaction."""
        if not (autocommit or self._has_turn):
            self.ensure_connection()
            if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._has_turn = True
        with self._giving_way_afterwards():
            super().set_autocommit(autocommit, *arguments, **options)

    def commit(self) -> None:
        with self._giving_way_afterwards():
            super().commit()

    def rollback(self) -> None:
        with self._giving_way_afterwards():
            super().rollback()

    def close(self) -> None:
        self._give_way()
        super().close()

    @contextmanager
    def _giving_way_afterwards(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._has_turn and not self.connection.in_transaction:
                self._give_way()

    def _give_way(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
