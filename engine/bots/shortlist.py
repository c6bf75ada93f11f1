"""The moves that a level may choose from: the legal ones, less the impolite, the absurd and the provably worse."""

from typing import NamedTuple

from engine.bots import endings
from engine.bots.decision import Proof
from engine.bots.etiquette import candidates, nil_would_pass, prefer
from engine.bots.situation import certain_tricks
from engine.cards import mask_of, members
from engine.legality import BLIND_CHOICE, NIL
from engine.scoring import side_points
from engine.view import SeatView

# How many of a hand's last tricks each level works out exactly.
EXACT_TRICKS = {"casual": 0, "regular": 2, "sharp": endings.MOST_TRICKS}


class Shortlist(NamedTuple):
    moves: int  # a mask, never empty
    proofs: dict[int, Proof]  # for the cards among them that beat another legal card


def shortlist(view: SeatView, level: str) -> Shortlist:
    if view.legal.bit_count() == 1:
        return Shortlist(view.legal, {})
    polite = candidates(view)
    if view.table.bidding:
        return Shortlist(polite if polite == BLIND_CHOICE else _sound_bids(view, polite), {})
    if not (ending := endings.solve(view, EXACT_TRICKS[level])):
        return Shortlist(polite, {})
    unbeaten, proofs = ending.unbeaten()
    moves = prefer(unbeaten, polite)
    return Shortlist(moves, {card: proof for card, proof in proofs.items() if moves >> card & 1})


def _sound_bids(view: SeatView, bids: int) -> int:
    """No bid under the hand's certain tricks, and none that takes the side past 13, while there is another."""
    rules = view.table.standing.rules.codes
    certain = certain_tricks(view.hand, rules.deck & ~view.hand)
    kept_by_a_nil = mask_of(members(view.hand)[: 13 - nil_would_pass(view)])
    if certain_tricks(kept_by_a_nil, rules.deck & ~kept_by_a_nil):
        bids = prefer(bids, ~(1 << NIL))
    partners = view.table.sides.partners(view.seat)
    most = 13 - sum(max(view.table.bids[partner], rules.lowest_bid) for partner in partners)
    bids = bids & (2 << most) - 1 or bids & -bids
    least = min(certain, bids.bit_length() - 1)
    return mask_of(bid for bid in members(bids) if bid == NIL or bid >= least or _reaches_target(view, bid, certain))


def _reaches_target(view: SeatView, bid: int, tricks: int) -> bool:
    """Whether so low a bid is enough for the game, bags and all. The spare tricks then insure the partner's bid."""
    (rules, scores, bags, _), side = view.table.standing, view.table.sides.of(view.seat)
    partner_bid = view.table.partner_bid(view.seat)
    if partner_bid == NIL:
        return False
    partner_bid = max(partner_bid, 1)
    bids, won = [partner_bid] * 4, [partner_bid] * 4
    bids[view.seat], won[view.seat] = bid, tricks
    *lines, _ = side_points(side, bids, won, 0, bags[side], rules.codes)
    return scores[side] + sum(lines) >= rules.target_score
