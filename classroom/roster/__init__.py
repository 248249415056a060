"""Reads class lists as people really save them. It needs neither Django nor a database."""

from classroom.roster.names import Child

__all__ = ["Child"]
