"""Ranked play as pure functions: pairing tickets, ratings and matchpoints."""
