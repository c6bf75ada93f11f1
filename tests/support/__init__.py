"""Real processes and a game-playing client, for the tests and the benchmarks."""
