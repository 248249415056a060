"""Class lists, from a file as people really save it to students in a class.

Reading needs no database: `files` turns bytes into sheets of cells, `layout` finds the columns
that matter, and `reading` turns each row into a child or a reason for skipping it. Then `matching`
finds who is known already, `preview` asks the teacher, and `importing` acts on the answers.
"""

from classroom.roster.command import check
from classroom.roster.names import ListedChild

__all__ = ["ListedChild", "check"]
