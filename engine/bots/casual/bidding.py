"""Casual's bid: its sure tricks, or Nil on a hand of low cards."""

from engine.bots.casual.passing import by_danger
from engine.bots.etiquette import nil_would_pass
from engine.bots.situation import ACE, KING, QUEEN, TEN, ranks_by_suit
from engine.cards import SPADES, TRUMPS, members
from engine.legality import BLIND_NIL, LEAST_SUICIDE_BID, LOOK, NIL, NO_BID, cards_to_pass
from engine.rules import BIDDING_SUICIDE
from engine.scoring import BIG_CONTRACT, contract_points
from engine.view import SeatView

_FOUR, _SEVEN, _EIGHT, _NINE = 2, 5, 6, 7  # ranks
# For a Nil: the highest spade, then the highest that each of a side suit's three lowest cards may be.
_NIL_LIMITS = TEN, (_SEVEN, TEN, QUEEN)
_LONE_NIL_LIMITS = _NINE, (_FOUR, _EIGHT, QUEEN)  # with no partner to cover it
_USUAL_BID = 3
_NEAR_ENOUGH = 0.25  # a count this close to the next trick is not rounded down
_NEAR_ENOUGH_IF_A_SET_IS_FREE = 0.5
_FAR_BEHIND = 250
_GOOD_HAND = 70  # the points that a side may well score in one hand


def rank_blind_choice(view: SeatView) -> list[int]:
    """Blind Nil when far behind, or when the leader is about to win and a plain Nil would not catch up."""
    rules, scores, *_ = view.table.standing
    side = rules.sides.of(view.seat)
    ours, theirs = scores[side], max(scores[rival] for rival in rules.sides.rivals(side))
    last_chance = theirs + _GOOD_HAND >= rules.target_score and theirs - ours > rules.nil_value
    desperate = last_chance or theirs - ours >= _FAR_BEHIND
    pays = rules.blind_nil_value > rules.nil_value and view.table.partner_bid(view.seat) != NIL
    return [BLIND_NIL, LOOK] if desperate and pays else [LOOK, BLIND_NIL]


def rank_bids(view: SeatView, options: int) -> list[int]:
    tricks = _tricks_to_bid(view)
    try_nil = _wants_nil(view, tricks)
    return sorted(members(options), key=lambda bid: ((bid == NIL) != try_nil, abs(bid - tricks)))


def _tricks_to_bid(view: SeatView) -> int:
    rules, bids = view.table.standing.rules.codes, view.table.bids
    partner_bid = view.table.partner_bid(view.seat)
    rounding = _NEAR_ENOUGH if contract_points(1, False, rules) else _NEAR_ENOUGH_IF_A_SET_IS_FREE
    tricks = int(_sure_tricks(view.hand, rules.deck) + rounding)
    # About half of the cards that a partner's Nil passes take tricks.
    for partner in view.table.sides.partners(view.seat):
        tricks += cards_to_pass(partner_bid, NO_BID, partner in view.table.blind, rules) // 2
    if rules.ten_for_200 and max(partner_bid, 0) + tricks in (BIG_CONTRACT - 1, BIG_CONTRACT):
        return BIG_CONTRACT - max(partner_bid, 0)
    others = sum(_USUAL_BID if bid == NO_BID else bid for seat, bid in enumerate(bids) if seat != view.seat)
    if others + tricks >= 13:
        tricks -= 1
    return max(1, min(tricks, 13 - partner_bid))


def _sure_tricks(hand: int, deck: int) -> float:
    suits = ranks_by_suit(hand, deck)
    spades = suits[SPADES]
    honours = sum(honour in spades and len(spades) > ACE - honour for honour in (ACE, KING, QUEEN))
    usual_length = 3 + ((deck & TRUMPS).bit_count() - 13) / 4
    tricks: float = honours + max(0, len(spades) - usual_length)
    for ranks in suits[:SPADES]:
        tricks += (ACE in ranks) + 0.8 * (KING in ranks and 2 <= len(ranks) <= 5)
        tricks += 0.3 * (QUEEN in ranks and 3 <= len(ranks) <= 4)
        tricks += 0.5 * (len(ranks) <= 1 and len(spades) >= 2)
    return tricks


def _wants_nil(view: SeatView, tricks: int) -> bool:
    rules, partner_bid = view.table.standing.rules.codes, view.table.partner_bid(view.seat)
    if rules.bidding == BIDDING_SUICIDE:
        # One of the team must, so it should be the weaker hand.
        return tricks < LEAST_SUICIDE_BID - 1
    # A Nil must not leave the partner to bid a high team minimum alone.
    if partner_bid == NIL or (partner_bid == NO_BID and rules.min_team_bid > 4):
        return False
    kept = view.hand
    for _ in range(nil_would_pass(view)):
        kept ^= 1 << by_danger(kept)[0]
    limits = _NIL_LIMITS if view.table.standing.rules.partners else _LONE_NIL_LIMITS
    return _looks_like_nil(ranks_by_suit(kept, rules.deck), *limits)


def _looks_like_nil(suits: list[list[int]], highest_spade: int, limits: tuple[int, ...]) -> bool:
    """A few low spades, and low cards under every high one."""
    spades = suits[SPADES]
    if len(spades) > 3 or any(rank > highest_spade for rank in spades):
        return False
    return all(rank <= limit for ranks in suits[:SPADES] for rank, limit in zip(ranks, limits, strict=False))
