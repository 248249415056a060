"""Servers for a benchmark to load, and a bare relay to compare them with."""
