"""Assignments, lessons, live play, and the log of moves and claims."""
