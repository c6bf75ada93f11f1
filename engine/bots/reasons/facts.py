"""What a seat can tell about one of its cards. Sets of cards are masks."""

from engine.bots.situation import Situation
from engine.cards import SPADES, TRUMPS, members, suit_mask, suit_of

_FEW = 2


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


def lower_choice(now: Situation, card: int) -> int | None:
    """The mover's lowest card of the suit, if it is really weaker than `card`."""
    lowest = members(now.holding(suit_of(card)))[0]
    return None if are_equal(lowest, card, now.unseen) else lowest


def higher_choice(now: Situation, card: int) -> int | None:
    """The mover's highest card of the suit, if it is really stronger than `card`."""
    highest = now.holding(suit_of(card)).bit_length() - 1
    return None if are_equal(highest, card, now.unseen) else highest


def is_high(now: Situation, card: int) -> bool:
    """Whether the card beats at least half of the other seats' cards of its suit."""
    return below(card, now.unseen).bit_count() >= above(card, now.unseen).bit_count()


def is_weak(now: Situation, card: int) -> bool:
    """Whether a card that goes on top is no real try for the trick."""
    threats = above(card, now.unseen)
    if is_trumping(now, card) or not any(threats & now.possible[seat] for seat in now.to_play):
        return False
    strong = threats.bit_count() <= _FEW and is_high(now, card)
    passes_over_a_lower = now.position > 0 and (
        lower_choice(now, card) is not None or bool(below(card, now.hand & ~now.takers))
    )
    if higher_choice(now, card) is None:
        return not (strong or passes_over_a_lower)
    return not (strong and passes_over_a_lower)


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
    return now.takes(card) and now.cannot_be_beaten(card)


def bags_hurt(now: Situation) -> bool:
    rules = now.table.standing.rules
    return not now.table.bids_itself and (rules.bag_limit is not None or rules.bag_value < 0)
