"""Scores a hand that was played at a real table, from its bids and tricks alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.bidding import check_bid, make_bids
from engine.cards import SEAT_NAMES, WEST, partner_of
from engine.errors import IllegalBid
from engine.legality import NO_BID
from engine.rules import Rules
from engine.scoring import HandResult, Standing, score_hand
from engine.state import new_hand


class KeptHand(NamedTuple):
    bids: Mapping[int, int]  # by seat; empty where the hand bid itself
    tricks: Sequence[int]
    blind: Collection[int] = ()
    adjust: tuple[int, ...] = ()  # indexed by side
    bid_as_one: Collection[int] = ()  # the teams whose bid was given whole, and shared out between the partners


def score_kept_hand(before: Standing, hand: KeptHand) -> HandResult:
    """Refuses bids that the rules forbid. Any dealer will do, since a team's pair of bids is legal in either order."""
    for team in hand.bid_as_one:
        _check_team_bid(team, hand.bids[team] + hand.bids[partner_of(team)], before.rules)
    bids = [hand.bids.get(seat, NO_BID) for seat in range(4)]
    if hand.blind or before.rules.is_variant:
        make_bids(new_hand(before, WEST, (None,) * 4), hand.bids, hand.blind)
        if unbid := set(hand.blind) - hand.bids.keys():
            raise IllegalBid(f"blind lists {SEAT_NAMES[min(unbid)]}, who has no bid.")
    else:  # a classic bid depends on nothing but the partner's, so no state is needed
        for seat, partner_bid in enumerate((NO_BID, NO_BID, *bids[:2])):
            check_bid(bids[seat], seat, partner_bid, before.rules)
    return score_hand(before, bids, hand.tricks, hand.blind, hand.adjust)


def _check_team_bid(team: int, bid: int, rules: Rules) -> None:
    """The error names the team's bid, because the caller gave one number and not each partner's."""
    if rules.bidding == "suicide":
        cause = "bidding is suicide, so one partner bids Nil. Give its bids by seat"
    elif bid < rules.min_team_bid:
        cause = f"min_team_bid is {rules.min_team_bid}"
    elif bid > rules.codes.max_team_bid:
        cause = f"max_team_bid is {rules.max_team_bid}"
    else:
        return
    raise IllegalBid(f"{rules.sides.names[team]} cannot bid {bid}: {cause}.")
