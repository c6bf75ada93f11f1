"""The `spades` command."""

import released_names  # noqa: F401
