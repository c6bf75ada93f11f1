"""Hosted games: creating them, seating, moves, CPU turns and feeds."""
