import random

import pytest

from engine.bots import choose
from engine.bots.etiquette import candidates
from engine.cards import members
from engine.rules import Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import cards, position, random_hand

NO_CLUBS = "KS 9S 2S AH 9H 8H 4H 3H QD 9D 7D 6D 2D"
SPADES_IN_IT = "KS 9S 2S"
NO_SPADES_IN_IT = "AH 9H 8H 4H 3H QD 9D 7D 6D 2D"
ONE_CLUB = "KS 9S 2S AH 9H 8H 4H 3H QD 9D 7D 6D 3C"
WITH_CLUBS = "KS 9S 2S AH 9H 8H 4H 3H QD 9D KC TC 3C"
ALL_SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"

# North leads. Each case is the mover and its hand, the bids from North, the plays, and the polite cards.
CASES = {
    "last, over a winning partner": ("W", NO_CLUBS, (3, 3, 3, 3), "2C 9C 4C", NO_SPADES_IN_IT),
    "last, over a partner's trump": ("W", NO_CLUBS, (3, 3, 3, 3), "2C 3S 4C", NO_SPADES_IN_IT),
    "last, over a losing partner": ("W", NO_CLUBS, (3, 3, 3, 3), "2C 9C TC", NO_CLUBS),
    "third, over a partner's top card": ("S", NO_CLUBS, (3, 3, 3, 3), "AC 2C", NO_SPADES_IN_IT),
    "third, with a higher card unseen": ("S", NO_CLUBS, (3, 3, 3, 3), "KC 2C", NO_CLUBS),
    "third, once the higher card has gone": (
        "S",
        ONE_CLUB,
        (3, 3, 3, 3),
        "AC 2C 3C 4C KC 5C",
        "AH 9H 8H 4H 3H QD 9D 7D 6D",
    ),
    "third, before a known void": ("S", ONE_CLUB, (3, 3, 3, 3), "AC 2C 3C 2D KC 4C", ONE_CLUB.replace("3C", "")),
    "with nothing but spades": ("W", ALL_SPADES, (3, 3, 3, 3), "2C 9C 4C", ALL_SPADES),
    "third, over a partner's Nil": ("S", NO_CLUBS, (0, 3, 3, 3), "AC 2C", NO_CLUBS),
    "third, with its own Nil": ("S", NO_CLUBS, (3, 3, 0, 3), "AC 2C", NO_CLUBS),
    "last, overtaking a partner's Nil": ("W", WITH_CLUBS, (3, 0, 3, 3), "2C 9C 4C", "KC TC"),
    "last, trumping a partner's Nil": ("W", NO_CLUBS, (3, 0, 3, 3), "2C 9C 4C", SPADES_IN_IT),
    "last, unable to save a partner's Nil": ("W", WITH_CLUBS, (3, 0, 3, 3), "2C AC 4C", "KC TC 3C"),
    "last, with a partner's Nil safe": ("W", WITH_CLUBS, (3, 0, 3, 3), "9C 2C 4C", "KC TC 3C"),
    "last, with both Nils intact": ("W", WITH_CLUBS, (3, 0, 3, 0), "2C 9C 4C", "3C"),
    "last, ducking for its own Nil": ("W", WITH_CLUBS, (3, 3, 3, 0), "2C 4C JC", "TC 3C"),
    "last, discarding for its own Nil": ("W", NO_CLUBS, (3, 3, 3, 0), "2C 4C JC", NO_SPADES_IN_IT),
    "last, with its own Nil lost": ("W", ALL_SPADES, (3, 3, 3, 0), "2C 4C JC", ALL_SPADES),
    "last, with its own Nil broken": ("W", WITH_CLUBS, (3, 3, 3, 0), "2D 3D 4D QD 3H KH 2H 5H 2C 4C 5C", "KC TC 3C"),
}


@pytest.mark.parametrize("turned", range(4))
@pytest.mark.parametrize("case", CASES)
def test_polite_cards(case, turned):
    seat, hand, bids, plays, polite = CASES[case]
    view = movers_view(position({seat: hand}, bids, plays, turned=turned))
    assert candidates(view) == cards(polite)
    for level in ("casual", "regular"):
        assert choose(view, level).card in members(cards(polite))


@pytest.mark.parametrize("turned", range(4))
def test_no_nil_with_the_ace_of_spades_unless_it_is_the_only_bid(turned):
    hand = "AS 2H 3H 4H 5H 2D 3D 4D 5D 2C 3C 4C 5C"

    def bids(cards, earlier, **rules):
        state = position({"S": cards}, earlier, turned=turned, standing=Standing(Rules(**rules)))
        return members(candidates(movers_view(state)))

    assert bids(hand, (3, 3)) == list(range(1, 14))
    assert bids(hand.replace("AS", "KS"), (3, 3)) == list(range(14))
    assert bids(hand, (7, 3), max_team_bid=7) == [0]


def test_the_filter_always_leaves_a_legal_move():
    rng = random.Random(1)
    for _ in range(100):
        for view in map(movers_view, random_hand(rng)[:-1]):
            assert candidates(view)
            assert not candidates(view) & ~view.legal
