"""All that is stored of one game, in the form in which it moves between Redis and the archive."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.hosted.records import Record, Setup
from store.codec import decode_records

_IN_AN_OUTLINE = re.compile("[0-9a-z]+[DHGZ]")  # docs/formats.md lists the kinds of entry


class GameCopy(NamedTuple):
    snapshot: bytes
    log: bytes  # one entry on each line
    stamp: int | None  # its place in its app's listing
    review: Mapping[bytes, bytes]  # the fields of the review's hash in Redis, if it has one

    @property
    def entries(self) -> list[str]:
        return self.log.decode(errors="replace").split("\n") if self.log else []

    def outline(self, setup: Setup) -> list[Record]:
        """The deals, scores, changes of status and end. The moves are left out, since decoding them is slow."""
        wanted = ((seq, entry) for seq, entry in enumerate(self.entries) if _IN_AN_OUTLINE.match(entry))
        return [decode_records([entry], seq, setup)[0] for seq, entry in wanted]
