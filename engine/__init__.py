"""The game of Spades, with no I/O."""

import released_names  # noqa: F401
