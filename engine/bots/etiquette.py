"""Moves that no level makes, because they look silly to the people at the table.

Sharp's kernels compile the functions that take only integers.
"""

from engine.cards import ACE_OF_SPADES, ANY_CARD, TRUMPS, seat_after, suit_mask, suit_of
from engine.legality import NIL, cards_beating, cards_to_pass
from engine.view import SeatView


def prefer(options: int, wanted: int) -> int:
    """The options that are also wanted, or all the options if none of them is. Both are masks of moves."""
    return options & wanted if options & wanted else options


def polite_bids(legal: int, hand: int, top_trump: int = ACE_OF_SPADES, pass_coming: bool = False) -> int:
    """No Nil with the top trump, unless `pass_coming` says that a Nil would pass cards to its partner."""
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
    """The legal cards, less those that throw away a Nil or trump the partner's winner.

    `winning` is the best card in the trick so far. `partner_bid` and `partner_tricks` are read only if
    `partner_winning` is true, which it never is in cutthroat.
    """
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
    return cards_to_pass(NIL, view.table.partner_bid(view.seat), False, view.table.standing.rules.codes)


def candidates(view: SeatView) -> int:
    """The mask of the mover's polite moves."""
    seat, table = view.seat, view.table
    if table.bidding:
        return polite_bids(view.legal, view.hand, table.standing.rules.cards.top_trump, nil_would_pass(view) > 0)
    trick = table.trick
    if not trick.cards:
        return view.legal
    winner, winning = trick.winning()
    return polite_cards(
        view.legal,
        len(trick.cards),
        winning,
        table.sides.of(winner) == table.sides.of(seat),
        table.unseen,
        table.voids[seat_after(seat)],
        table.bids[seat] == NIL and table.tricks_won[seat] == 0,
        table.bids[winner],
        table.tricks_won[winner],
    )
