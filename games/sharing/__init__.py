"""Two to four children playing round one device.

The device shows one child's ordinary play page at a time, and opens the next child's when the turn
passes. So a game needs no code for it, and no hand is ever on a page beside another.
"""
