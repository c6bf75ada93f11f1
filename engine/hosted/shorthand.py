"""Cards and finished hands as short text, so that a long game stays small. It is part of the stored format."""

from collections.abc import Iterable
from string import ascii_letters
from typing import NamedTuple

from engine.cards import SEATS
from engine.legality import BLIND_NIL, NIL, NO_BID
from engine.state import State, Trick

CARD_LETTERS = ascii_letters + "01234"  # the digits are the trumps above the ace
CARD_OF_LETTER = {letter: card for card, letter in enumerate(CARD_LETTERS)}


def encode_cards(cards: Iterable[int]) -> str:
    return "".join([CARD_LETTERS[card] for card in cards])


def decode_cards(text: str) -> tuple[int, ...]:
    return tuple([CARD_OF_LETTER[letter] for letter in text])


def encode_bid(bid: int, blind: bool) -> str:
    """One hexadecimal digit."""
    return f"{BLIND_NIL if blind else bid:x}"


def decode_bid(text: str) -> tuple[int, bool]:
    """The bid, and whether it was blind."""
    number = int(text, 16)
    return (NIL, True) if number == BLIND_NIL else (number, False)


class Summary(NamedTuple):
    """What a view's history needs of a finished hand. Its score follows from the hands before it."""

    bids: tuple[int, ...]
    tricks: tuple[int, ...]
    last_trick: Trick
    blind: tuple[int, ...] = ()


def encode_summary(hand: State) -> str:
    bids = (BLIND_NIL if seat in hand.blind else bid for seat, bid in enumerate(hand.bids))
    counts = "".join("-" if count == NO_BID else f"{count:x}" for count in (*bids, *hand.tricks_won))
    return counts + SEATS[hand.leaders[-2]] + encode_cards(hand.plays[-4:]) + " "


def decode_summary(text: str) -> Summary:
    """`text` is one word of a game's history."""
    counts = tuple(NO_BID if digit == "-" else int(digit, 16) for digit in text[:8])
    blind = tuple(seat for seat in range(4) if counts[seat] == BLIND_NIL)
    bids = tuple(NIL if bid == BLIND_NIL else bid for bid in counts[:4])
    return Summary(bids, counts[4:], Trick(SEATS.index(text[8]), decode_cards(text[9:])), blind)
