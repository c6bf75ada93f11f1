"""Scores a hand that was played at a real table, from its bids and tricks alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.bidding import make_bids
from engine.cards import SEAT_NAMES, WEST
from engine.errors import IllegalBid
from engine.scoring import HandResult, Standing, score_hand
from engine.state import new_hand


class KeptHand(NamedTuple):
    bids: Mapping[int, int]  # by seat; empty where the hand bid itself
    tricks: Sequence[int]
    blind: Collection[int] = ()
    adjust: tuple[int, int] | None = None


def score_kept_hand(before: Standing, hand: KeptHand) -> HandResult:
    """Refuses bids that the rules forbid. Any dealer will do, since a team's pair of bids is legal in either order."""
    state = make_bids(new_hand(before, WEST, (None,) * 4), hand.bids, hand.blind)
    if unbid := set(hand.blind) - set(state.blind):
        raise IllegalBid(f"blind lists {SEAT_NAMES[min(unbid)]}, who has no bid.")
    return score_hand(before, state.bids, hand.tricks, state.blind, hand.adjust or (0, 0))
