"""Waiting questions: asked of each child, in private, while the others take their turns.

They run beside a game and never through its rules, so an answer cannot change a hand, a turn or a
score. `offers.py` is pure, and `exchange.py` keeps each seat's question and logs its answer.
"""
