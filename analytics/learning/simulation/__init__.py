"""Simulated children, who play through the real rules.

What they know is their own hidden truth. Nothing here uses the mastery model or its matchers, so
they can be used to test both.
"""

from analytics.learning.simulation.child import Child
from analytics.learning.simulation.playing import Turn, choose_move, play
from analytics.learning.simulation.timing import response_times

__all__ = ["Child", "Turn", "choose_move", "play", "response_times"]
