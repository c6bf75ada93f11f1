"""Which bids and cards are legal, and which card wins. Integers only, so that Numba compiles these too."""

from engine.cards import ALL_SPADES, DECK, SPADES, suit_mask
from engine.rules import LEAD_AFTER_ANY_SPADE, LEAD_ANY_TIME, RuleCodes

NO_BID = -1
NO_CARD = -1
NIL = 0


def legal_bids(partner_bid: int, rules: RuleCodes) -> int:
    """A mask with bit b set if b may be bid. `partner_bid` is NO_BID for the first of a team to speak."""
    if partner_bid == NO_BID:
        low, high = rules.lowest_bid, rules.max_team_bid - rules.lowest_bid
    else:
        low, high = max(rules.lowest_bid, rules.min_team_bid - partner_bid), rules.max_team_bid - partner_bid
    return (2 << min(high, 13)) - (1 << low)


def may_lead_spades(spades_broken: bool, spade_lead: int) -> bool:
    return spades_broken or spade_lead == LEAD_ANY_TIME


def legal_cards(hand: int, led: int, spades_broken: bool, spade_lead: int) -> int:
    """The playable part of `hand`. `led` is the trick's first card, or NO_CARD for the leader."""
    if led != NO_CARD:
        preferred = hand & suit_mask(led // 13)
    elif may_lead_spades(spades_broken, spade_lead):
        preferred = hand
    else:
        preferred = hand & ~ALL_SPADES
    return preferred if preferred else hand


def voids_shown(card: int, led: int, spades_broken: bool, spade_lead: int) -> int:
    """The cards that playing `card` proves its player does not hold."""
    if led != NO_CARD:
        return 0 if card // 13 == led // 13 else suit_mask(led // 13)
    if card // 13 == SPADES and not may_lead_spades(spades_broken, spade_lead):
        return DECK & ~ALL_SPADES
    return 0


def breaks_spades(card: int, led: int, spade_lead: int) -> bool:
    if card // 13 != SPADES:
        return False
    return spade_lead == LEAD_AFTER_ANY_SPADE or (led != NO_CARD and led // 13 != SPADES)


def cards_beating(winning: int) -> int:
    """Every card that would take the trick from `winning`, the best card in it so far."""
    higher = suit_mask(winning // 13) & -(2 << winning)
    return higher if winning // 13 == SPADES else higher | ALL_SPADES


def beats(card: int, winning: int) -> bool:
    return cards_beating(winning) >> card & 1 == 1
