"""Loads Sharp before a process takes any work, so that nobody waits for it."""

import gc
import logging

from engine import bots

_logger = logging.getLogger("spades.bots")


def load_sharp() -> bool:
    """Returns whether it had to be compiled, and has been saved for the next start. A second call is quick."""
    compiled = False
    try:
        import numba
        from numba.core.event import TimingListener, install_listener

        with install_listener("numba:compile", TimingListener()) as compiling:  # type: ignore[no-untyped-call]
            bots.warm()
        compiled = compiling.done and bool(numba.config.CACHE_DIR)  # type: ignore[attr-defined]
    except Exception:
        _logger.exception("Sharp could not be loaded, so Regular will take its turns.")
    # The collector would otherwise walk through Numba's objects. That stalls work, and unshares a fork's memory.
    gc.freeze()
    return compiled
