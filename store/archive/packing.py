"""A game's snapshot and log as the archive stores them: a zlib stream, and then an xz stream.

The first holds the snapshot, a newline and the log's first line. Those are JSON, and mostly names of fields, which
zlib can take from a dictionary. The second holds the rest of the log, which xz packs an eighth smaller than zlib does.
"""

import lzma
import zlib

# Never change this: stored games cannot be unpacked without it. A field that it lacks only costs a few bytes.
_DICTIONARY = (
    b'{"format":3,"created":1,"rules":{"target_score":500,"max_hands":1},"seats":[{"kind":"cpu","level":"regular"},'
    b'{"kind":"human","name":""},{"kind":"human","name":""}],"dealer":0,"turn_seconds":30,"hints":false,"undo":false,'
    b'"public":true,"rematch":false,"pool":"","app":"","deals":{"commitment":"","last_secret":""}},'
    b'"access":{"secret":"","tokens":[null,""]},"hand":{"scores":[],"bags":[],"hand_number":1,"dealer":0,"deal":[""],'
    b'"bids":[],"plays":""},"status":"finished","version":,"updated":,"since":,"history":" ","app_data":{"seatings":['
    b'{"seat":0,"seq":0,"player":""},{"seat":1,"seq":0,"player":""},{"seat":2,"seq":0,"player":""},'
    b'{"seat":3,"seq":0,"player":""}]},"attendance":[{"accepted":true,"moves":},{"accepted":true,"moves":}]}]'
)

# Chosen for short lines of text. With xz's own settings a log is larger, and most of the time goes on an 8 MB window.
_XZ = [{"id": lzma.FILTER_LZMA2, "lc": 1, "pb": 0, "dict_size": 1 << 16, "mf": lzma.MF_HC4, "depth": 4, "nice_len": 16}]


def pack(snapshot: bytes, log: bytes) -> bytes:
    setup, newline, entries = log.partition(b"\n")
    packer = zlib.compressobj(zdict=_DICTIONARY)
    head = packer.compress(snapshot + b"\n" + setup + newline) + packer.flush()
    return head + lzma.compress(entries, check=lzma.CHECK_CRC32, filters=_XZ)


def unpack(packed: bytes) -> tuple[bytes, bytes]:
    """The snapshot and the log. Both are empty if the bytes are damaged."""
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        snapshot, _, setup = unpacker.decompress(packed).partition(b"\n")
        return snapshot, setup + lzma.decompress(unpacker.unused_data, lzma.FORMAT_XZ)
    except (zlib.error, lzma.LZMAError):
        return b"", b""
