"""Redis: game logs, due turns, queues and notifications."""

import released_names  # noqa: F401
