"""The decks that the rules can name. Each has 52 cards."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import (
    ACE_OF_SPADES,
    BIG_JOKER,
    CARD_NAMES,
    DECK,
    HIGH_TRUMP_2D,
    LITTLE_JOKER,
    LOW_TRUMP_2D,
    PRINTED_NAMES,
    TRUMP_2S,
    TRUMPS,
    mask_of,
    members,
)
from engine.errors import CardNotInDeck


class Deck(NamedTuple):
    name: str
    cards: int  # a mask

    @property
    def trumps(self) -> int:
        return self.cards & TRUMPS

    @property
    def top_trump(self) -> int:
        return self.cards.bit_length() - 1

    def own(self, card: int) -> int:
        """This deck's card with the same printed name. A deuce is parsed as a plain card, but may be a trump here."""
        if self.cards >> card & 1:
            return card
        name = PRINTED_NAMES[card]
        for promoted in members(self.cards & ~DECK):
            if PRINTED_NAMES[promoted] == name:
                return promoted
        if card > ACE_OF_SPADES and self.cards == DECK:
            raise CardNotInDeck(f"{name} is not in the standard deck. To play with jokers, set rules.deck.")
        raise CardNotInDeck(f"{name} is not in the deck {self.name}.")

    def own_all(self, cards: Sequence[int]) -> Sequence[int]:
        plain = self.cards == DECK and max(cards, default=0) <= ACE_OF_SPADES
        return cards if plain else [self.own(card) for card in cards]


def _with_jokers(name: str, left_out: str, *promoted: int) -> Deck:
    gone = mask_of(map(CARD_NAMES.index, [*left_out.split(), *(PRINTED_NAMES[card] for card in promoted)]))
    return Deck(name, DECK & ~gone | mask_of((*promoted, LITTLE_JOKER, BIG_JOKER)))


STANDARD = Deck("standard", DECK)
DECKS = {
    deck.name: deck
    for deck in (
        STANDARD,
        _with_jokers("jokers", "2C 2D"),
        _with_jokers("jokers_deuce", "2D 2H", TRUMP_2S),
        _with_jokers("jokers_deuces", "2C 2H", TRUMP_2S, LOW_TRUMP_2D),
        _with_jokers("jokers_deuces_diamond", "2C 2H", HIGH_TRUMP_2D, TRUMP_2S),
        _with_jokers("jokers_ace", "2C 2H"),
    )
}
