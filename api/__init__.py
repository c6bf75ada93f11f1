"""The HTTP routes."""

import released_names  # noqa: F401
