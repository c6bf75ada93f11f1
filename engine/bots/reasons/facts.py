"""What a seat can tell about one of its cards. Sets of cards are masks."""

from engine.bots.situation import Situation
from engine.cards import SPADES, TRUMPS, members, suit_mask, suit_of


def above(card: int, cards: int) -> int:
    """Those of `cards` that are higher in the card's suit."""
    return suit_mask(suit_of(card), cards) & -(2 << card)


def below(card: int, cards: int) -> int:
    return suit_mask(suit_of(card), cards) & (1 << card) - 1


def is_lowest(now: Situation, card: int) -> bool:
    return not below(card, now.hand)


def is_highest(now: Situation, card: int) -> bool:
    return not above(card, now.hand)


def live_cards(now: Situation) -> int:
    """The other seats' cards that can still win a trick: the unseen ones, and the best in this trick."""
    return now.unseen | (1 << now.winning if now.position else 0)


def are_equal(one: int, other: int, live: int) -> bool:
    """Whether two cards of a hand are of one suit, with no live card between them."""
    return suit_of(one) == suit_of(other) and above(one, live) == above(other, live)


def sure_trumps(hand: int, live: int) -> int:
    """The fewest of the hand's top trumps that must take a trick however it is played, or 0.

    A higher trump in another hand can beat only one of them.
    """
    top = 0
    for card in reversed(members(hand & TRUMPS)):
        top |= 1 << card
        if above(card, live).bit_count() < top.bit_count():
            return top
    return 0


def is_trumping(now: Situation, card: int) -> bool:
    """Whether the card is a trump on a lead of another suit."""
    return suit_of(card) == SPADES != now.suit_led(card)


def may_trump(now: Situation, seat: int, suit: int) -> bool:
    """Whether another seat is known to be out of a plain suit, and may hold a trump."""
    return suit != SPADES and now.is_void(seat, suit) and not now.is_void(seat, SPADES)


def must_win(now: Situation, card: int) -> bool:
    """Whether the card takes this trick whatever the later seats hold."""
    threats = above(card, now.unseen) | (0 if suit_of(card) == SPADES else now.unseen & TRUMPS)
    return now.takes(card) and not any(threats & now.possible[seat] for seat in now.to_play)


def bags_hurt(now: Situation) -> bool:
    rules = now.table.standing.rules
    return not now.table.bids_itself and (rules.bag_limit is not None or rules.bag_value < 0)
