"""Getting each committed move to the browsers at the game, and keeping time."""
