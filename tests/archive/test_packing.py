"""The bytes in which the archive keeps a game."""

import random

import pytest

from store.archive.packing import pack, unpack

SNAPSHOT, LOG = b'[1,3,{"status":"finished"}]', b'{"format":3}\n0BN3\n5BE4'


@pytest.mark.parametrize("log", [LOG, b'{"format":3}', LOG + random.Random(0).randbytes(100_000)], ids=len)
def test_a_game_unpacks_to_the_same_bytes(log):
    assert unpack(pack(SNAPSHOT, log)) == (SNAPSHOT, log)


def test_bytes_that_are_cut_short_or_changed_never_give_another_game():
    packed = pack(SNAPSHOT, LOG)
    for at in range(len(packed)):
        assert unpack(packed[:at]) == (b"", b"")
        assert unpack(packed[:at] + bytes([packed[at] ^ 1]) + packed[at + 1 :]) in [(b"", b""), (SNAPSHOT, LOG)]


def test_a_game_that_was_stored_earlier_still_unpacks():
    stored = (
        "78bbaa3aea518b36d43106d9851144b5b15cd588645fcb050018d80d63fd377a585a0000016922de360200210108000000d80f231301"
        "000830424e330a3542453400000000a26cbb6700011d09936136a69042990d010000000001595a"
    )
    assert unpack(bytes.fromhex(stored)) == (SNAPSHOT, LOG)
