"""Backends with accounts of their own: their keys, players and webhooks."""
