"""Finished play, out and in: replays, imports, backups and checks."""
