"""The SQL archive: players' results, and the games that have left Redis. It runs on SQLite or PostgreSQL.

Only `database` and `urls` can be imported without loading SQLAlchemy, which most workers never need.
"""
