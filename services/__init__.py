"""The use cases that routes and jobs share, with their settings and wiring."""

import released_names  # noqa: F401
