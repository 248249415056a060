"""Factor Match. `entry.py` introduces it to the rest of Cardinal."""
