"""Whether the private Redis has room to write."""

import os
import shutil
import tempfile
from pathlib import Path

# Writes stop a little early, since a Redis that syncs every write exits at the first that fails.
_RESERVE_BYTES = 16 << 20
_RESERVE_SHARE = 20  # of a small disk, a twentieth
_NEXT_WRITE_BYTES = 16 << 10


def why_full(folder: Path) -> str | None:
    """None if the append-only file in this data folder can grow."""
    try:
        usage = shutil.disk_usage(folder)
        if usage.free < min(_RESERVE_BYTES, usage.total // _RESERVE_SHARE):
            return f"The data folder's disk is full: {usage.free >> 10} KB is free."
        # Only a write finds a quota, a limit on a file's size, or a disk that has become read-only.
        longest = max((file.stat().st_size for file in folder.glob("**/appendonly*.aof")), default=0)
        with tempfile.TemporaryFile(dir=folder) as probe:
            os.pwrite(probe.fileno(), b"\0", longest + _NEXT_WRITE_BYTES)
    except FileNotFoundError:  # Redis has just replaced a file
        return None
    except OSError as error:
        return f"The data folder's disk is full, or takes no more writes: {error.strerror}."
    return None
