"""RQ jobs, and the process that runs them."""

import released_names  # noqa: F401
