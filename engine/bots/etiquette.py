"""The manners that every level keeps, as a filter on its legal moves. Numba compiles the integer functions too."""

from engine.cards import ACE_OF_SPADES, ALL_SPADES, suit_mask
from engine.legality import NIL, cards_beating
from engine.view import SeatView


def prefer(options: int, wanted: int) -> int:
    """A rule yields when it would leave no move."""
    return options & wanted if options & wanted else options


def polite_bids(legal: int, hand: int) -> int:
    return prefer(legal, ~(1 << NIL)) if hand >> ACE_OF_SPADES & 1 else legal


def polite_cards(
    legal: int,
    cards_in_trick: int,
    winning: int,
    partner_winning: bool,
    unseen: int,
    next_seat_voids: int,
    own_nil_intact: bool,
    partner_bid: int,
    partner_tricks: int,
) -> int:
    """`winning` is the best card in the trick so far, and is ignored for the leader."""
    if cards_in_trick < 2:
        return legal
    last = cards_in_trick == 3
    takers = cards_beating(winning)
    if own_nil_intact:
        return prefer(legal, ~takers) if last else legal
    if not partner_winning:
        return legal
    if partner_bid == NIL:
        return prefer(legal, takers) if last and partner_tricks == 0 else legal
    suit = suit_mask(winning // 13)
    if last or (unseen & suit & takers == 0 and next_seat_voids & suit == 0):
        return prefer(legal, ~ALL_SPADES)
    return legal


def candidates(view: SeatView) -> int:
    """The mask of bids or cards that a bot may choose from."""
    seat, table = view.seat, view.table
    if table.bidding:
        return polite_bids(view.legal, view.hand)
    trick = table.trick
    if not trick.cards:
        return view.legal
    winner, winning = trick.winning()
    partner = seat ^ 2
    return polite_cards(
        view.legal,
        len(trick.cards),
        winning,
        winner == partner,
        table.unseen,
        table.voids[(seat + 1) % 4],
        table.bids[seat] == NIL and table.tricks_won[seat] == 0,
        table.bids[partner],
        table.tricks_won[partner],
    )
