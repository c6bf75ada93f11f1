"""The shapes of requests and answers, and their translation to and from engine values."""

import released_names  # noqa: F401
