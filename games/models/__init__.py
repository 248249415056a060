from games.models.assignments import Assignment
from games.models.collection import Collection
from games.models.lessons import Group, KeepApart, Lesson, Place
from games.models.log import Claim, Move
from games.models.play import Game, Presence, Seat

__all__ = [
    "Assignment",
    "Claim",
    "Collection",
    "Game",
    "Group",
    "KeepApart",
    "Lesson",
    "Move",
    "Place",
    "Presence",
    "Seat",
]
