"""Games that a child starts for themselves, with nothing set."""
