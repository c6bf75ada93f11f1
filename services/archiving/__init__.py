"""Keeps the SQL archive in step with Redis, and moves old games out of Redis."""
