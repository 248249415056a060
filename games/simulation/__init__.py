"""Simulated children, who play through the real rules.

What they know is their own hidden truth. Nothing here uses the mastery model or its matchers, so
they can be used to test both.
"""

from games.simulation.child import SimulatedChild
from games.simulation.playing import Turn, choose_move, play
from games.simulation.timing import response_times

__all__ = ["SimulatedChild", "Turn", "choose_move", "play", "response_times"]
