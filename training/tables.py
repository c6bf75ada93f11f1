"""The games that training plays: their standings, their deals and who sits at them."""

from itertools import accumulate

import numpy as np

from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import open_hands, standing_row
from engine.bots.sharp.outlook import Settled
from engine.bots.sharp.rows import DECK, HAND, STYLE
from engine.cards import PRINTED_NAMES, seat_after, suit_of
from engine.rules import DEFAULT_RULES
from engine.scoring import Standing
from training import guests
from training.house_rules import classic_house_rules, cutthroat_rules, variant_rules

# With partners, the share of the tables that draw their rules in each way. The rest play the classic game.
_RULE_SHARES = {variant_rules: 0.45, classic_house_rules: 0.12}
_FREAK_DEAL_CHANCE = 0.03
_HANDS_BEFORE_A_FRESH_GAME = 40
# Seats that the guest fills: the one across, both neighbours, or all but one.
_GUEST_SEATS = np.array([[0, 0, 1, 0], [0, 0, 1, 0], [0, 1, 0, 1], [0, 1, 1, 1]])
CLOCKWISE_FROM = np.array([[seat_after(seat, places) for places in range(4)] for seat in range(4)])
_CARDS = np.arange(len(PRINTED_NAMES))
_SUITS = [suit_of(card) for card in _CARDS.tolist()]


class Tables:
    """Games that go on from round to round, one hand a round."""

    def __init__(self, count: int, rng: np.random.Generator, cutthroat: bool) -> None:
        self._rule_shares = {cutthroat_rules: 1.0} if cutthroat else _RULE_SHARES
        self.rules = [DEFAULT_RULES] * count
        self.rows = np.stack([self._fresh_game(index, rng) for index in range(count)])

    def deal(self, rng: np.random.Generator, with_guests: bool) -> tuple[Array, Array]:
        """The opening rows of the next hands, and who sits in each seat, by place in `guests.GUESTS`."""
        rows, count = self.rows.copy(), len(self.rows)
        open_hands(rows)
        rows[:, HAND : HAND + 4] = shuffled_hands(rows[:, DECK], rng, _FREAK_DEAL_CHANCE)
        invited = rng.choice(len(guests.GUESTS), size=(count, 1), p=guests.SHARES) * with_guests
        seating = invited * _GUEST_SEATS[rng.integers(len(_GUEST_SEATS), size=count)]
        seating = np.take_along_axis(seating, CLOCKWISE_FROM[rng.integers(4, size=count)], axis=1)
        rows[:, STYLE : STYLE + 4] = guests.STYLES[seating]
        return rows, seating

    def advance(self, settled: Settled, rng: np.random.Generator) -> None:
        self.rows = settled.rows
        # Long games are cut short at random, or they would crowd out the others.
        restart = settled.game_over | (rng.random(len(self.rows)) < 1 / _HANDS_BEFORE_A_FRESH_GAME)
        for index in np.flatnonzero(restart).tolist():
            self.rows[index] = self._fresh_game(index, rng)

    def _fresh_game(self, index: int, rng: np.random.Generator) -> Array:
        for draw_rules, share_so_far in zip(self._rule_shares, accumulate(self._rule_shares.values()), strict=True):
            if index < share_so_far * len(self.rules):
                self.rules[index] = draw_rules(rng)
                break
        return standing_row(Standing(self.rules[index]), int(rng.integers(4)))


def shuffled_hands(decks: Array, rng: np.random.Generator, freak_chance: float = 0) -> Array:
    """In a freak deal each suit leans towards one end of the pack, so hands get long suits and voids."""
    count = len(decks)
    leanings = rng.random((count, 4)) * (rng.random((count, 1)) < freak_chance)
    keys = np.where(decks[:, None] >> _CARDS & 1, rng.random((count, len(_CARDS))) + leanings[:, _SUITS], np.inf)
    hands = (1 << keys.argsort(axis=1)[:, :52]).reshape(count, 4, 13).sum(axis=2)
    return rng.permuted(hands, axis=1)
