"""Django's SQLite backend, with this process's transactions queueing for their turn.

Left to itself, a writer that finds SQLite busy sleeps for up to 100 ms and tries again, so on a
busy server it keeps missing its chance, and the database stands idle meanwhile.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from cardinal.sqlite.schema import DatabaseSchemaEditor

_turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor
    _has_turn = False

    def _start_transaction_under_autocommit(self) -> None:
        if not _turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_turn = True
        with self._giving_way_afterwards():
            super()._start_transaction_under_autocommit()  # type: ignore[misc]

    def _commit(self) -> None:
        with self._giving_way_afterwards():
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with self._giving_way_afterwards():
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        self._give_way()
        super()._close()  # type: ignore[misc]

    @contextmanager
    def _giving_way_afterwards(self) -> Iterator[None]:
        try:
            yield
        finally:
            if not (self.connection and self.connection.in_transaction):
                self._give_way()

    def _give_way(self) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()
