"""Django's database sessions, read by plain SQL because every page and socket reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from classroom import sql


# The class's name is part of each session's signature, so it stays as Django has it.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        rows = sql.select(
            "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
            *(self.session_key, sql.write_time(timezone.now())),
        )
        # Django's own also forgets a key that leads nowhere.
        return self.decode(rows[0][0]) if rows else super().load()
