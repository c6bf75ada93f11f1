"""Ranked play: quick play tickets, rating pools and contests."""
