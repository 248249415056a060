"""What an admin does for every class at once: fill them from one list, and end the year."""
