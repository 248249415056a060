"""Reads class lists as people really save them. It needs no database.

`files` turns bytes into sheets of cells, `headings` or `guessing` finds the columns that
matter, and `reading` turns each row into a child or a reason for skipping it.
"""

from classroom.roster.command import check
from classroom.roster.names import ListedChild

__all__ = ["ListedChild", "check"]
