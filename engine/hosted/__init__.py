"""A hosted game as a pure value: the records of its log, and the game that they lead to."""
