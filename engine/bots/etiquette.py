"""The manners that every level keeps, as a filter on its legal moves. Numba compiles the integer functions too."""

from engine.cards import ACE_OF_SPADES, ANY_CARD, TRUMPS, partner_of, seat_after, suit_mask, suit_of
from engine.legality import NIL, cards_beating, cards_to_pass
from engine.view import SeatView


def prefer(options: int, wanted: int) -> int:
    """A rule yields when it would leave no move."""
    return options & wanted if options & wanted else options


def polite_bids(legal: int, hand: int, top_trump: int = ACE_OF_SPADES, pass_coming: bool = False) -> int:
    """`pass_coming` says that a Nil would pass cards to its partner."""
    return prefer(legal, ~(1 << NIL)) if hand >> top_trump & 1 and not pass_coming else legal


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
    takers = cards_beating(winning, ANY_CARD)
    if own_nil_intact:
        return prefer(legal, ~takers) if last else legal
    if not partner_winning:
        return legal
    if partner_bid == NIL:
        return prefer(legal, takers) if last and partner_tricks == 0 else legal
    suit = suit_mask(suit_of(winning), ANY_CARD)
    if last or (unseen & suit & takers == 0 and next_seat_voids & suit == 0):
        return prefer(legal, ~TRUMPS)
    return legal


def nil_would_pass(view: SeatView) -> int:
    """How many cards the mover can expect to pass if it bids Nil."""
    return cards_to_pass(NIL, view.table.bids[partner_of(view.seat)], False, view.table.standing.rules.codes)


def candidates(view: SeatView) -> int:
    """The mask of the mover's polite moves."""
    seat, table = view.seat, view.table
    if table.bidding:
        return polite_bids(view.legal, view.hand, table.standing.rules.cards.top_trump, nil_would_pass(view) > 0)
    trick = table.trick
    if not trick.cards:
        return view.legal
    winner, winning = trick.winning()
    partner = partner_of(seat)
    return polite_cards(
        view.legal,
        len(trick.cards),
        winning,
        winner == partner,
        table.unseen,
        table.voids[seat_after(seat)],
        table.bids[seat] == NIL and table.tricks_won[seat] == 0,
        table.bids[partner],
        table.tricks_won[partner],
    )
