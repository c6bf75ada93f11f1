"""Whose work is being done, so that queues and lines can serve callers in turn."""

from contextvars import ContextVar

# An address, or `app:NAME`. Each request sets it, and a job inherits it. It is empty for a job that a sweeper queued.
caller: ContextVar[str] = ContextVar("caller", default="")
