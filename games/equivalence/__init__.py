"""The Equivalence Game. `entry.py` introduces it to the rest of Cardinal."""
