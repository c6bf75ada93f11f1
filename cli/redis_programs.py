"""Finds a Redis or Valkey server that is new enough, and that can read a data folder's files."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cli import append_only
from store.redis.fitness import MINIMUM_VERSION, MINIMUM_VERSION_TEXT

HOW_TO_GET_REDIS = (
    f"Install redis-server or valkey-server, {MINIMUM_VERSION_TEXT} or later (`make setup`, "
    "`apt install redis-server`, `brew install redis` or `conda install -c conda-forge redis-server`), "
    "or point --redis-url at a running one."
)


class Release(NamedTuple):
    product: str  # Redis or Valkey
    version: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.product} {self.version[0]}.{self.version[1]}"

    def surely_reads(self, writer: "Release | None") -> bool:
        """Each product reads the files of its own earlier releases. Any others it may or may not."""
        return writer is None or (self.product == writer.product and self.version >= writer.version)


def find_redis(folder: Path | None = None) -> str | None:
    """The best server for the files in `folder`, though even that one may be too old.

    It looks beside this Python first, since `make setup` links one there and the environment may not be activated.
    """
    places = [str(Path(sys.executable).parent), *os.get_exec_path()]
    found = [shutil.which(name, path=place) for name in ("redis-server", "valkey-server") for place in places]
    programs = [os.path.abspath(program) for program in found if program]
    supported = [program for program in programs if _release_of(program).version >= MINIMUM_VERSION]
    writer = _writer_of(folder) if folder else None
    return next(
        iter([each for each in supported if _release_of(each).surely_reads(writer)] + supported + programs), None
    )


def too_old(program: str, folder: Path) -> str | None:
    """A refusal, if this server must not be started on the folder."""
    if (release := _release_of(program)).version >= MINIMUM_VERSION:
        return None
    return f"{program} is {release}, which is too old. {other_writer(program, folder) or HOW_TO_GET_REDIS}"


def other_writer(program: str, folder: Path) -> str | None:
    """What to do instead, if the folder's files are from a release that this server need not be able to read."""
    writer = _writer_of(folder)
    if writer is None or _release_of(program).surely_reads(writer):
        return None
    return (
        f"The games in {folder} were written by {writer}, and {_release_of(program)} cannot open them. "
        "They have not been changed.\n"
        f"Put {writer.product.lower()}-server {writer.version[0]}.{writer.version[1]} or later on the PATH, "
        "and it will be used for this folder. To move the games to another server, then run:\n"
        f"  spades export games.jsonl --data-dir {shlex.quote(str(folder))}\n"
        "and, with only the other server on the PATH:\n"
        "  spades import games.jsonl --data-dir NEW_FOLDER"
    )


@cache
def _release_of(program: str) -> Release:
    """One that will not say counts as version 0.0."""
    said = ""
    with suppress(OSError):
        said = subprocess.run([program, "--version"], capture_output=True, text=True, errors="replace").stdout
    number = re.search(r"v=(\d+)\.(\d+)", said)
    version = (int(number[1]), int(number[2])) if number else (0, 0)
    return Release("Valkey" if said.startswith(("Valkey", "Server")) else "Redis", version)


def _writer_of(folder: Path) -> Release | None:
    """Both products put their version at the start of a base file."""
    found = re.search(rb"(redis|valkey)-ver.(\d+)\.(\d+)", append_only.base_header(folder), re.DOTALL)
    return Release(found[1].decode().title(), (int(found[2]), int(found[3]))) if found else None
