"""Work that a teacher sets: its form, its deck, and who has done it."""
