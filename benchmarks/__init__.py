"""Speed and fault measurements against real processes on loopback. Not part of the wheel."""
