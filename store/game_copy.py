"""All that is stored of one game, in the form in which it moves between Redis and the archive."""

from collections.abc import Mapping
from typing import NamedTuple


class GameCopy(NamedTuple):
    snapshot: bytes
    log: bytes  # one entry on each line
    stamp: int | None  # its place in its app's listing
    review: Mapping[bytes, bytes]  # the fields of the review's hash in Redis, if it has one

    @property
    def entries(self) -> list[str]:
        return self.log.decode(errors="replace").split("\n") if self.log else []
