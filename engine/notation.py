"""Reads cards, seats and deals as people write them."""

import re

from engine.cards import BIG_JOKER, CLUBS, DIAMONDS, HEARTS, LITTLE_JOKER, RANKS, SEAT_NAMES, SEATS, SPADES, seat_after
from engine.errors import MalformedInput

_SUIT_SPELLINGS = {CLUBS: "C♣♧", DIAMONDS: "D♦♢", HEARTS: "H♥♡❤", SPADES: "S♠♤"}
_RANK_SPELLINGS = {**{letter: rank for rank, letter in enumerate(RANKS)}, "10": RANKS.index("T")}
_CARDS = {
    spelling: 13 * suit + rank
    for suit, symbols in _SUIT_SPELLINGS.items()
    for symbol in symbols
    for letters, rank in _RANK_SPELLINGS.items()
    for spelling in (letters + symbol, symbol + letters)
} | {
    spelling: joker
    for joker, size in ((BIG_JOKER, "BIG"), (LITTLE_JOKER, "LITTLE"))
    for spelling in (f"{size[0]}J", f"{size}_JOKER", f"{size} JOKER")
}
_SEATS = {name.upper(): seat for names in (SEATS, SEAT_NAMES) for seat, name in enumerate(names)}
# Emoji variation selectors, the byte-order mark and the zero-width space often come with pasted text.
_INVISIBLE = dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF, 0x200B))
_PBN_SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)
_PBN_JOKERS = {"H": BIG_JOKER, "L": LITTLE_JOKER}
_PBN_TAG = re.compile(r'\[\s*DEAL\s+"(.*)"\s*\]', re.DOTALL)
_QUOTED_CHARACTERS = 24


def tidy(text: str) -> str:
    """Upper case, without surrounding space or invisible marks."""
    return text.translate(_INVISIBLE).strip().upper()


def quoted(text: str) -> str:
    """A short, printable copy of a user's text for an error message."""
    return repr(text[:_QUOTED_CHARACTERS]) + ("…" if len(text) > _QUOTED_CHARACTERS else "")


def parse_card(text: str) -> int:
    """A deuce is read as a plain one: `Deck.own` gives the promoted card where the deck has it."""
    card = _CARDS.get(text)
    if card is None:
        card = _CARDS.get(tidy(text))
    if card is None:
        raise MalformedInput(f"{quoted(text)} is not a card. Write the rank, then the suit, as in AS, TH or 2C.")
    return card


def split_cards(text: str) -> list[str]:
    """The words of a card list that is written as one string."""
    return text.translate(_INVISIBLE).replace(",", " ").split()


def parse_cards(text: str) -> list[int]:
    return [parse_card(word) for word in split_cards(text)]


def parse_seat(text: str) -> int:
    seat = _SEATS.get(tidy(text))
    if seat is None:
        raise MalformedInput(f"{quoted(text)} is not a seat. Use N, E, S or W.")
    return seat


def parse_pbn(text: str) -> dict[int, list[int]]:
    """The known hands of a PBN deal such as `N:AKQ.T98.765.4332 - - -`, by seat."""
    deal = tidy(text)
    if tag := _PBN_TAG.fullmatch(deal):
        deal = tag[1]
    first, colon, rest = deal.partition(":")
    holdings = rest.split()
    if not colon or not 1 <= len(holdings) <= 4:
        raise MalformedInput(
            "A PBN deal is a seat, a colon and up to four hands clockwise, as in N:AKQ2.T98.765.432 - - -."
        )
    first_seat = parse_seat(first)
    return {
        seat_after(first_seat, offset): _parse_pbn_hand(holding)
        for offset, holding in enumerate(holdings)
        if holding != "-"
    }


def _parse_pbn_hand(holding: str) -> list[int]:
    groups = holding.replace("10", "T").split(".")
    suits, jokers = groups[:4], "".join(groups[4:])
    if len(groups) not in (4, 5) or not set("".join(suits)) <= set(RANKS) or not set(jokers) <= _PBN_JOKERS.keys():
        raise MalformedInput(
            f"{quoted(holding)} is not a PBN hand. Write spades.hearts.diamonds.clubs, or a dash. "
            "Jokers go in a fifth group: H for the big one and L for the little one."
        )
    plain = [13 * suit + RANKS.index(rank) for suit, ranks in zip(_PBN_SUITS, suits, strict=True) for rank in ranks]
    return plain + [_PBN_JOKERS[letter] for letter in jokers]
