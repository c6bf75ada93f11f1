"""Scores a hand that was played at a real table, from its bids and tricks alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.bidding import make_bids
from engine.cards import SEAT_NAMES, TEAMS, WEST, partner_of
from engine.errors import IllegalBid
from engine.rules import Rules
from engine.scoring import HandResult, Standing, score_hand
from engine.state import new_hand


class KeptHand(NamedTuple):
    bids: Mapping[int, int]  # by seat; empty where the hand bid itself
    tricks: Sequence[int]
    blind: Collection[int] = ()
    adjust: tuple[int, int] | None = None
    bid_as_one: Collection[int] = ()  # the teams whose bid was given whole, and shared out between the partners


def score_kept_hand(before: Standing, hand: KeptHand) -> HandResult:
    """Refuses bids that the rules forbid. Any dealer will do, since a team's pair of bids is legal in either order."""
    for team in hand.bid_as_one:
        _check_team_bid(team, hand.bids[team] + hand.bids[partner_of(team)], before.rules)
    state = make_bids(new_hand(before, WEST, (None,) * 4), hand.bids, hand.blind)
    if unbid := set(hand.blind) - set(state.blind):
        raise IllegalBid(f"blind lists {SEAT_NAMES[min(unbid)]}, who has no bid.")
    return score_hand(before, state.bids, hand.tricks, state.blind, hand.adjust or (0, 0))


def _check_team_bid(team: int, bid: int, rules: Rules) -> None:
    """Names the team's own bid, since its caller never gave the partners' shares."""
    if rules.bidding == "suicide":
        cause = "bidding is suicide, so one partner bids Nil. Give its bids by seat"
    elif bid < rules.min_team_bid:
        cause = f"min_team_bid is {rules.min_team_bid}"
    elif bid > rules.codes.max_team_bid:
        cause = f"max_team_bid is {rules.max_team_bid}"
    else:
        return
    raise IllegalBid(f"{TEAMS[team]} cannot bid {bid}: {cause}.")
