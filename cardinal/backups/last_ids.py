"""Keeping SQLite's last ids through an upgrade.

Django changes a table by copying it, and the copy would give out the ids of its last deleted rows
again. An erased child's would then point at somebody else. The ids wait in a table, so that an
upgrade that is cut short still has them when it carries on.
"""

from django.db import connection, transaction

from classroom import sql


def set_aside(**signal: object) -> None:
    if _sqlite_has("sqlite_sequence"):
        with transaction.atomic():
            sql.execute("CREATE TABLE IF NOT EXISTS last_ids (name TEXT, seq INTEGER)")
            sql.execute("INSERT INTO last_ids SELECT name, seq FROM sqlite_sequence")


def put_back(**signal: object) -> None:
    if _sqlite_has("last_ids"):
        with transaction.atomic():
            sql.execute(
                "UPDATE sqlite_sequence SET seq = max(seq, (SELECT coalesce(max(seq), 0)"
                " FROM last_ids WHERE last_ids.name = sqlite_sequence.name))"
            )
            sql.execute("DROP TABLE last_ids")


def waiting(table: str) -> int:
    """The id that an unfinished upgrade has set aside for this table, or 0."""
    if not _sqlite_has("last_ids"):
        return 0
    return sql.select("SELECT max(seq) FROM last_ids WHERE name = %s", table)[0][0] or 0


def _sqlite_has(table: str) -> bool:
    if connection.vendor != "sqlite":
        return False
    return bool(sql.select("SELECT 1 FROM sqlite_master WHERE name = %s", table))
