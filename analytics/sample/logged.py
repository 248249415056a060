"""Who plays a simulated game, and what it leaves for the log."""

from typing import NamedTuple

from classroom.models import Student
from games.engine.messages import Times
from games.models import Move
from games.rules.claims import Claim
from games.simulation.child import SimulatedChild


class Player(NamedTuple):
    student: Student
    child: SimulatedChild


class Logged(NamedTuple):
    move: Move
    made: tuple[Claim, ...]
    times: Times
