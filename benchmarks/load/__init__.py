"""A throwaway school on loopback, and simulated browsers to load it with."""
