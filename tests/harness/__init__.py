"""Real services and socket players on loopback, for the tests and for the benchmarks."""
