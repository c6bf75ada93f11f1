"""The game of Spades, with no I/O."""
