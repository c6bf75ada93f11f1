"""The moves that a level may choose from: the legal ones, less the impolite, the absurd and the provably worse."""

from typing import NamedTuple

from engine.bots import endings
from engine.bots.decision import Proof
from engine.bots.etiquette import candidates, nil_would_pass, prefer
from engine.bots.necessity import game_winners, ground_for_trumping, need_in_ending
from engine.bots.situation import Situation, certain_tricks, situation_of
from engine.cards import SPADES, TRUMPS, mask_of, members, suit_mask, suit_of
from engine.legality import BLIND_CHOICE, NIL, NO_BID, cards_to_pass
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
    if view.table.passing:
        return Shortlist(_sound_passes(view), {})
    return _after_the_ending(view, _sound_cards(situation_of(view), polite), EXACT_TRICKS[level])


def _sound_cards(now: Situation, cards: int) -> int:
    """No needless trump on the partner's trick, and no card that passes up a trick which wins the game."""
    if now.winner == now.partner and cards & TRUMPS and suit_of(now.led) != SPADES:
        over_the_partner = now.takers if ground_for_trumping(now) else 0
        shed_for_a_nil = ~now.takers if now.seat in now.intact_nils else 0
        cards = prefer(cards, ~TRUMPS | over_the_partner | shed_for_a_nil)
    return prefer(cards, game_winners(now, cards))


def _after_the_ending(view: SeatView, polite: int, exact_tricks: int) -> Shortlist:
    """Drops the cards that an exact ending shows to be worse. An impolite card needs more than a few points to stay."""
    if not (ending := endings.solve(view, exact_tricks)):
        return Shortlist(polite, {})
    unbeaten, proofs = ending.unbeaten()
    if moves := unbeaten & polite:
        return Shortlist(moves, {card: proof for card, proof in proofs.items() if moves >> card & 1})
    best_polite = _after_the_ending(view._replace(legal=polite), polite, exact_tricks)
    needed = {}
    for card in members(unbeaten):
        needs = [need_in_ending(view, card, other) for other in members(best_polite.moves)]
        if all(needs) and needs[0]:
            needed[card] = needs[0]
    return Shortlist(mask_of(needed), needed) if needed else best_polite


def _sound_passes(view: SeatView) -> int:
    """Within a suit, a Nil bidder passes its highest card, and its partner returns its lowest."""
    end = -1 if view.table.bids[view.seat] == NIL else 0
    return mask_of(members(held)[end] for suit in range(4) if (held := suit_mask(suit, view.hand)))


def _sound_bids(view: SeatView, bids: int) -> int:
    """While there is another bid: no hopeless Nil, none under the certain tricks, and none that passes 13 together."""
    table, rules = view.table, view.table.standing.rules.codes
    partners = table.sides.partners(view.seat)
    kept_by_a_nil = mask_of(members(view.hand)[: 13 - nil_would_pass(view)])
    # A second Nil would cancel the pass that the first has counted on, and leave a blind one with no cover.
    needs_help = any(seat in table.blind or cards_to_pass(table.bids[seat], NO_BID, False, rules) for seat in partners)
    if needs_help or certain_tricks(kept_by_a_nil, rules.deck & ~kept_by_a_nil):
        bids = prefer(bids, ~(1 << NIL))
    most = 13 - sum(max(table.bids[seat], rules.lowest_bid) for seat in partners)
    bids = bids & (2 << most) - 1 or bids & -bids  # failing those, the lowest
    certain = certain_tricks(view.hand, rules.deck & ~view.hand)
    least = min(certain, bids.bit_length() - 1)
    return mask_of(bid for bid in members(bids) if bid == NIL or bid >= least or _reaches_target(view, bid, certain))


def _reaches_target(view: SeatView, bid: int, tricks: int) -> bool:
    """Whether so low a bid is enough for the game, bags and all. The spare tricks then insure a partner's bid."""
    (rules, scores, bags, _), side = view.table.standing, view.table.sides.of(view.seat)
    partner_bid = view.table.partner_bid(view.seat)
    if partner_bid == NIL:
        return False
    partner_bid = max(partner_bid, 1)
    bids, won = [partner_bid] * 4, [partner_bid] * 4
    bids[view.seat], won[view.seat] = bid, tricks
    *lines, _ = side_points(side, bids, won, 0, bags[side], rules.codes)
    return scores[side] + sum(lines) >= rules.target_score
