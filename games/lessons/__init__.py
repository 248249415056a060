"""A class playing live.

`seating` works out groups, `groups` keeps each child in a game, `controls` is what the teacher
can do, and `monitor` is what the teacher sees. Every change holds the class's lock, so that two
children, or two teachers, who press a button at once take turns.
"""
