"""Which bids and cards are legal, and which card wins. Integers only, so that Numba compiles these too.

Where a function takes `deck`, pass the deck of the rules in play. The default suits only the standard deck.
"""

from collections.abc import Sequence

from engine.cards import DECK, SPADES, TRUMPS, suit_mask, suit_of
from engine.rules import (
    BIDDING_MIRROR,
    BIDDING_SUICIDE,
    BIDDING_WHIZ,
    LEAD_AFTER_ANY_SPADE,
    LEAD_ANY_TIME,
    RuleCodes,
)

NO_BID = -1
NO_CARD = -1
NIL = 0
ANY_BID = (1 << 14) - 1
# In a mask of moves, bits 0 to 13 are the bids. These two bits are the moves of a seat whose cards are face down.
BLIND_NIL, LOOK = 14, 15
BLIND_CHOICE = 1 << BLIND_NIL | 1 << LOOK
UNKNOWN_COUNT = -1
LEAST_SUICIDE_BID = 4


def partner_bid(bids: Sequence[int], seat: int, rules: RuleCodes) -> int:
    """NO_BID if the seat's partner has yet to bid, or if it has no partner."""
    partner = (seat + rules.side_count) & 3
    return NO_BID if partner == seat else bids[partner]


def legal_bids(partner_bid: int, rules: RuleCodes, trumps_held: int = UNKNOWN_COUNT) -> int:
    """A mask with bit b set if b may be bid. `partner_bid` is NO_BID if no partner has bid.

    Mirror and Whiz need `trumps_held`. Without it, the mask has every bid that some hand could make.
    """
    if rules.bidding == BIDDING_SUICIDE:
        high_bids = ANY_BID & -(1 << LEAST_SUICIDE_BID)
        if partner_bid == NO_BID:
            return high_bids | 1 << NIL
        return high_bids if partner_bid == NIL else 1 << NIL
    if trumps_held != UNKNOWN_COUNT and bids_follow_trumps(rules):
        return 1 << trumps_held | (1 << NIL if rules.bidding == BIDDING_WHIZ else 0)
    if partner_bid == NO_BID:
        low, high = rules.lowest_bid, rules.max_team_bid - rules.lowest_bid
    else:
        low, high = max(rules.lowest_bid, rules.min_team_bid - partner_bid), rules.max_team_bid - partner_bid
    return (2 << min(high, 13)) - (1 << low)


def bids_follow_trumps(rules: RuleCodes) -> bool:
    return rules.bidding in (BIDDING_MIRROR, BIDDING_WHIZ)


def trumps_shown(bid: int, rules: RuleCodes) -> int:
    """How many trumps a bid proves that its seat was dealt, or UNKNOWN_COUNT."""
    shown = bid != NO_BID and (rules.bidding == BIDDING_MIRROR or (rules.bidding == BIDDING_WHIZ and bid != NIL))
    return bid if shown else UNKNOWN_COUNT


def hand_bids_itself(hand_number: int, rules: RuleCodes) -> bool:
    return rules.first_hand_bids_itself != 0 and hand_number == 1


def dealt_face_down(score: int, leading_score: int, hand_number: int, rules: RuleCodes) -> bool:
    """Whether the seats of the side with `score` have the choice of a Blind Nil."""
    return leading_score - score >= rules.blind_nil_behind and not hand_bids_itself(hand_number, rules)


def blind_choice_lapses(partner_bid: int, partner_blind: bool, rules: RuleCodes) -> bool:
    return partner_blind or legal_bids(partner_bid, rules) >> NIL & 1 == 0


def cards_to_pass(bid: int, partner_bid: int, blind: bool, rules: RuleCodes) -> int:
    """How many cards a seat passes to its partner, and then gets back."""
    if bid != NIL or partner_bid == NIL:
        return 0
    return rules.blind_nil_pass if blind else rules.nil_pass


def may_lead_spades(spades_broken: bool, spade_lead: int) -> bool:
    return spades_broken or spade_lead == LEAD_ANY_TIME


def legal_cards(hand: int, led: int, spades_broken: bool, spade_lead: int) -> int:
    """The playable part of `hand`. `led` is the trick's first card, or NO_CARD for the leader."""
    if led != NO_CARD:
        preferred = suit_mask(suit_of(led), hand)
    elif may_lead_spades(spades_broken, spade_lead):
        preferred = hand
    else:
        preferred = hand & ~TRUMPS
    return preferred if preferred else hand


def voids_shown(card: int, led: int, spades_broken: bool, spade_lead: int, deck: int = DECK) -> int:
    """The cards that playing `card` proves its player does not hold."""
    if led != NO_CARD:
        followers = suit_mask(suit_of(led), deck)
        return 0 if followers >> card & 1 else followers
    if TRUMPS >> card & 1 and not may_lead_spades(spades_broken, spade_lead):
        return deck & ~TRUMPS
    return 0


def breaks_spades(card: int, led: int, spade_lead: int) -> bool:
    if TRUMPS >> card & 1 == 0:
        return False
    return spade_lead == LEAD_AFTER_ANY_SPADE or (led != NO_CARD and suit_of(led) != SPADES)


def cards_beating(winning: int, deck: int = DECK) -> int:
    """Every card that would take the trick from `winning`, the best card in it so far."""
    return (suit_mask(suit_of(winning), deck) | deck & TRUMPS) & -(2 << winning)


def beats(card: int, winning: int) -> bool:
    return card > winning and (TRUMPS >> card & 1 == 1 or suit_of(card) == suit_of(winning))
