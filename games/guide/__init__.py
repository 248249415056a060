"""A guided first game: a set deal on the real board, played through the real rules.

Nothing is stored. The page says which step it is on, and each answer is worked out afresh.
"""
