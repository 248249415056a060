"""Simulated children, who play through the real rules.

What they know is their own hidden truth. Nothing here uses the mastery model or its matchers, so
they can be used to test both. Each game says how they play it, in its `Rules.simulated_move`.
"""
