"""The quick check. `entry.py` introduces it to the rest of Cardinal."""
