"""Deals that anyone can check afterwards. docs/fair-deals.md gives the method, and what it proves.

A game's shuffles come from a chain of secrets, each the SHA-256 of the next. The first is public from the start.
Showing a finished hand's secret gives away those before it, and none that come after.
"""

import re
import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from engine.cards import PRINTED_NAMES, mask_of, members

CHAIN_LENGTH = 200  # the most hands that any rules allow
LONGEST_CUT = 64
CUT = re.compile(rf"[A-Za-z0-9]{{1,{LONGEST_CUT}}}")
SECRET = re.compile(r"[0-9a-f]{64}")

Cuts = tuple[str | None, ...]  # by seat
NO_CUTS: Cuts = (None,) * 4


class DealChain(NamedTuple):
    commitment: str  # secret 0. All are in lower-case hex
    last_secret: str
    length: int = CHAIN_LENGTH  # the number of the last secret. An imported replay has only those of its own hands

    def secret_of(self, hand_number: int) -> str | None:
        return hashed(self.last_secret, self.length - hand_number) if hand_number <= self.length else None

    def __repr__(self) -> str:
        """Without the secret, which must never reach a log or an error."""
        return f"DealChain({self.commitment!r})"


def hashed(secret: str, times: int) -> str:
    """The secret that is so many places earlier in the chain."""
    data = bytes.fromhex(secret)
    for _ in range(times):
        data = sha256(data).digest()
    return data.hex()


def new_chain() -> DealChain:
    last_secret = secrets.token_hex(32)
    return DealChain(hashed(last_secret, CHAIN_LENGTH), last_secret)


def is_sound_chain(chain: DealChain) -> bool:
    readable = chain.length in range(CHAIN_LENGTH + 1) and SECRET.fullmatch(chain.last_secret) is not None
    return readable and chain.secret_of(0) == chain.commitment


def hands_from(secret: str, cuts: Sequence[str | None], deck: int) -> tuple[int, ...]:
    """The four hands, by seat, that a hand's secret and the cuts in force give."""
    prefix = "|".join([secret, *filter(None, cuts), ""])
    cards = sorted(members(deck), key=lambda card: sha256((prefix + PRINTED_NAMES[card]).encode()).digest())
    return tuple(mask_of(cards[13 * seat : 13 * seat + 13]) for seat in range(4))
