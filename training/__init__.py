"""Self-play training of Sharp's networks. Run it as `python -m training`."""
