"""Cards, suits and numbers as a sentence has them."""

from engine.cards import SUIT_NAMES, card_names, suit_of

_MOST_NAMED = 3


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(cards: int, joiner: str = "and") -> str:
    """A mask of cards from the top, such as "AS, KS and 9S"."""
    *first, last = card_names(cards)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def any_of(cards: int) -> str:
    """The cards that outrank another in its suit: each by name, or their number if they are many."""
    if cards.bit_count() <= _MOST_NAMED:
        return listed(cards, "or")
    return f"one of {cards.bit_count()} higher {suit_name(cards.bit_length() - 1)}"


def suit_name(card: int) -> str:
    return SUIT_NAMES[suit_of(card)]


def one_of_suit(card: int) -> str:
    """The suit in the singular, as in "the top spade"."""
    return suit_name(card).removesuffix("s")


def sure_trick(trumps: int) -> str:
    """A clause for the answer of `facts.sure_trumps`."""
    if trumps.bit_count() == 1:
        return f"{listed(trumps)} is the top spade and always takes a trick"
    return f"one of {listed(trumps)} must take a trick, since too few higher spades are out"
