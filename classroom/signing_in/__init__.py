"""How a child signs in, and stays signed in."""
