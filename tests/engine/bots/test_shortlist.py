"""The bids and passes that no level may make."""

import pytest

from engine.bots import LEVELS, choose
from engine.bots.shortlist import shortlist
from engine.bots.situation import certain_tricks
from engine.cards import members
from engine.decks import DECKS
from engine.rules import Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import cards, position

FOUR_CERTAIN = "AS KS QS JS AH KH 4H 5D 4D 3D 4C 3C 5C"
KING_AND_QUEEN = "KS QS 3H 4H 5H 6H 3D 4D 5D 3C 4C 5C 6C"
ALL_SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.mark.parametrize(
    ("deck", "trumps", "tricks"),
    [
        ("standard", "KS", 0),
        ("standard", "AS QS", 1),
        ("standard", "KS QS JS", 2),
        ("standard", "8S 7S 6S 5S 4S 3S 2S", 1),
        ("jokers", "AS KS", 0),
        ("jokers", "BJ AS KS", 2),
    ],
)
def test_certain_tricks(deck, trumps, tricks):
    hand = cards(f"{trumps} AH AD AC")
    assert certain_tricks(hand, DECKS[deck].cards & ~hand) == tricks


@pytest.mark.parametrize(
    ("hand", "earlier", "standing", "lowest", "highest"),
    [
        pytest.param(FOUR_CERTAIN, (3, 3), Standing(), 4, 10, id="from the certain tricks to 13 for the team"),
        pytest.param(FOUR_CERTAIN, (10, 1), Standing(), 3, 3, id="13 comes before the certain tricks"),
        pytest.param(FOUR_CERTAIN, (13, 1), Standing(), 1, 1, id="past 13 only to avoid a hopeless Nil"),
        pytest.param(FOUR_CERTAIN, (3, 3), Standing(scores=(450, 0)), 2, 10, id="less is enough for the game"),
        pytest.param(FOUR_CERTAIN, (3, 3), Standing(scores=(450, 0), bags=(9, 0)), 4, 10, id="but not with the bags"),
        pytest.param(FOUR_CERTAIN, (5, 3), Standing(Rules(max_team_bid=7)), 2, 2, id="the team's limit"),
        pytest.param(FOUR_CERTAIN, (3, 3), Standing(Rules(deck="jokers")), 2, 10, id="the jokers are out"),
        pytest.param(KING_AND_QUEEN, (3, 3), Standing(), 1, 10, id="no Nil with a certain trick"),
        pytest.param(KING_AND_QUEEN, (3, 3), Standing(Rules(nil_pass=1)), 0, 10, id="unless it can be passed"),
        pytest.param(KING_AND_QUEEN, (5, 4), Standing(Rules(bidding="suicide")), 0, 0, id="or Nil is forced"),
        pytest.param(ALL_SPADES, (), Standing(Rules(nil_allowed=False)), 12, 12, id="the partner must bid 1"),
    ],
)
def test_sound_bids(hand, earlier, standing, lowest, highest):
    view = movers_view(position({"S": hand}, earlier, first="N" if earlier else "S", standing=standing))
    assert members(shortlist(view, "casual").moves) == list(range(lowest, highest + 1))


BLIND = Standing(Rules(blind_nil=True), (100, 250), hand_number=4)


@pytest.mark.parametrize("level", LEVELS)
def test_no_second_nil_after_the_partners_blind_nil(level):
    state = position({"N": "TS 8S 4S AH KH QH TH 4H KD 6D 5D 4D 4C"}, (0, 2), first="S", standing=BLIND, blind="S")
    assert 0 not in members(shortlist(movers_view(state), level).moves)
    assert level == "sharp" or choose(movers_view(state), level).bid in (3, 4, 5, 6)


@pytest.mark.parametrize(("nil_pass", "allowed"), [(0, True), (1, False)])
def test_no_second_nil_that_would_cancel_the_partners_pass(nil_pass, allowed):
    hand = "3S 2S 7H 4H 3H 2H 6D 4D 2D 8C 5C 3C 2C"
    view = movers_view(position({"S": hand}, (0, 3), standing=Standing(Rules(nil_pass=nil_pass))))
    assert (0 in members(shortlist(view, "casual").moves)) == allowed


@pytest.mark.parametrize(
    ("seat", "hand", "passes", "sound"),
    [
        ("S", "7S 4S 3S 9H 5H 4H 3H 7D QC TC 9C 4C", "9S", "7S 9H 7D QC"),
        ("N", "AS KS 9S 2S AH KH 2H AD KD 3D 2D AC KC QC 5C", "9S QC", "2S 2H 2D 5C"),
    ],
)
def test_a_nil_passes_from_the_top_of_a_suit_and_its_partner_from_the_bottom(seat, hand, passes, sound):
    view = movers_view(position({seat: hand}, (0, 5, 4, 1), first="S", standing=BLIND, blind="S", passes=passes))
    assert {shortlist(view, level).moves for level in LEVELS} == {cards(sound)}
    for level in ("casual", "regular"):
        assert 1 << choose(view, level).card & cards(sound) & ~cards("9H")
