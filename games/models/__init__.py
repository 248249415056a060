from games.models.assignments import Assignment
from games.models.lessons import Group, Lesson, Place
from games.models.log import Claim, Move
from games.models.play import Game, Presence, Seat

__all__ = ["Assignment", "Claim", "Game", "Group", "Lesson", "Move", "Place", "Presence", "Seat"]
