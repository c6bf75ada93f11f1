"""The use cases that routes and jobs share, with their settings and wiring."""
