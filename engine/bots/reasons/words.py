"""Cards, suits and numbers as a sentence has them."""

from collections.abc import Sequence

from engine.cards import PRINTED_NAMES, SUIT_NAMES, card_names, suit_of

MOST_NAMED = 3


def count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def listed(cards: int, joiner: str = "and") -> str:
    """A mask of cards from the top, such as "AS, KS and 9S"."""
    return joined(card_names(cards), joiner)


def joined(items: Sequence[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def any_of(cards: int) -> str:
    """The cards that outrank another in its suit: each by name, or their number if they are many."""
    if cards.bit_count() <= MOST_NAMED:
        return listed(cards, "or")
    return f"any of {cards.bit_count()} higher {suit_name(cards.bit_length() - 1)}"


def harder_to_beat(higher: int, lower: int, between: int) -> str:
    """A clause for two cards of a suit, with the mask of the unplayed cards between them."""
    number = between.bit_count()
    threats = listed(between, "or") if number <= MOST_NAMED else f"the {number} {suit_name(lower)} between them"
    return f"{PRINTED_NAMES[higher]} is harder to beat than {PRINTED_NAMES[lower]}, which can also lose to {threats}"


def higher_out(cards: int) -> str:
    """A clause for the unplayed cards that outrank another in its suit, such as "AH and KH are still out"."""
    number = cards.bit_count()
    subject = listed(cards) if number <= MOST_NAMED else f"{number} higher {suit_name(cards.bit_length() - 1)}"
    return f"{subject} {'is' if number == 1 else 'are'} still out"


def suit_name(card: int) -> str:
    return SUIT_NAMES[suit_of(card)]


def one_of_suit(card: int) -> str:
    """The suit in the singular, as in "the top spade"."""
    return suit_name(card).removesuffix("s")


def sure_trick(trumps: int) -> str:
    """A clause for the answer of `facts.sure_trumps`."""
    if trumps.bit_count() == 1:
        return f"{listed(trumps)} is the top spade and always takes a trick"
    return f"one of {listed(trumps)} must take a trick, since the others have too few higher spades to beat them all"
