"""Regular's bid: the one with the best expected outcome, given its hand, the earlier bids and the score."""

from itertools import product
from math import prod

from engine.bots.regular.hand import nil_chance, strength
from engine.bots.regular.race import likelihoods, worth
from engine.bots.situation import ranks_by_suit
from engine.cards import members
from engine.legality import NIL, NO_BID, legal_bids
from engine.view import SeatView

_SPREAD = 1.6
# A team that needs a trick plays harder for it than the estimate of its cards allows.
_OPTIMISM = 0.34
# A bid understates the hand behind it by about this much.
_RESERVE = 0.5
_NIL_BIDDERS_STRENGTH = 0.3
# The share of a hand's tricks that its team loses when it bids Nil.
_LOST_TO_NIL = 0.7
_OTHERS_NIL_CHANCE = 0.75
# However the game stands, a bid stays this near to the hand, and a Nil is at least this likely.
_FURTHEST_BID = 1.5
_WORST_NIL_CHANCE = 0.3
_UNREASONABLE = -100.0


def bid_values(view: SeatView, options: int) -> dict[int, float]:
    seat = view.seat
    suits = ranks_by_suit(view.hand)
    own = strength(suits)
    strengths = _strengths(view, own)
    tricks = own + strengths[seat ^ 2] + (13 - sum(strengths)) / 2 + _OPTIMISM
    chance = nil_chance(suits, strengths[seat ^ 2])
    natural = min(max(own, members(options & ~(1 << NIL))[0]), options.bit_length() - 1)

    values = {}
    for bid in members(options):
        if bid == NIL and chance > _WORST_NIL_CHANCE:
            values[bid] = _expected(view, _final_bids(view, bid, strengths), tricks - own * _LOST_TO_NIL, chance)
        elif bid != NIL and abs(bid - natural) < _FURTHEST_BID:
            values[bid] = _expected(view, _final_bids(view, bid, strengths), tricks, 0)
        else:
            values[bid] = _UNREASONABLE - (13 if bid == NIL else abs(bid - natural))
    return values


def _strengths(view: SeatView, own: float) -> list[float]:
    """Each seat's tricks, judged from its bid. Those yet to bid share what is left."""
    bids = view.table.bids
    known = {
        seat: _NIL_BIDDERS_STRENGTH if bid == NIL else bid + _RESERVE for seat, bid in enumerate(bids) if bid != NO_BID
    }
    known[view.seat] = own
    share = max((13 - sum(known.values())) / max(4 - len(known), 1), 1)
    return [known.get(seat, share) for seat in range(4)]


def _final_bids(view: SeatView, bid: int, strengths: list[float]) -> list[int]:
    """The four bids, with a legal guess for each seat that has yet to speak."""
    bids = list(view.table.bids)
    bids[view.seat] = bid
    for seat in range(4):
        if bids[seat] == NO_BID:
            legal = legal_bids(bids[seat ^ 2], view.table.standing.rules.codes)
            lowest, highest = (legal & -legal).bit_length() - 1, legal.bit_length() - 1
            bids[seat] = min(max(round(strengths[seat] - _RESERVE), lowest, 1), highest)
    return bids


def _expected(view: SeatView, bids: list[int], tricks: float, own_nil_chance: float) -> float:
    """The average worth over the team's likely tricks, and over each Nil being made or broken."""
    seat, standing = view.seat, view.table.standing
    made = {each: own_nil_chance if each == seat else _OTHERS_NIL_CHANCE for each in range(4) if bids[each] == NIL}
    total = 0.0
    for nil_tricks in product(*((0, 1) if each in made else (0,) for each in range(4))):
        chance = prod(1 - made[each] if nil_tricks[each] else made[each] for each in made)
        for taken, likelihood in likelihoods(tricks + nil_tricks[seat], _SPREAD, 13):
            total += chance * likelihood * worth(standing, bids, seat % 2, taken, nil_tricks)
    return total
