"""Moves that no person would forgive. The search is offered every legal move, so no shared filter can save it.

The faults that those filters prevent are in `test_faults.py`. The right answers are model-labelled.
"""

import pytest

from engine.bots import DEFAULT_EFFORT
from engine.bots.sharp import player
from engine.bots.sharp.plans import can_end_game
from engine.notation import parse_cards
from engine.rules import Rules
from engine.scoring import Standing
from engine.view import movers_view
from tests.engine.helpers import position

# South's hand, the first bidder, the bids from that seat on, the plays, the scores, the bags, and the right moves.
CASES = {
    "wins the game instead of attacking a Nil": (
        "QH 2H", "W", (4, 3, 0, 3),
        "TH 3H 6H 7H KD 6D 3D 9D TD 4D 5D 2D AD QD 8D 7D JC KC TC AC AH JH KH 8H 9C 5C 8C 2C 3C 7C QC 6C "
        "4C 6S 2S JS JD KS 7S 3S QS 9S 5S AS 5H 4H 9H",
        (460, 200), (0, 0), parse_cards("QH"),
    ),
    "bids enough to win the last hand": (
        "AS 8S 4S AH 7H 3H KD 6D 2D 9C 7C 4C 3C", "W", (2, 3, 3),
        "",
        (440, 453), (0, 3), [4, 5, 6],
    ),
    "gives up its bid so that the leaders bag out": (
        "KD 2D", "W", (2, 0, 1, 2),
        "QC 6C 2C KC 4D QD 3D 5D 8D JD AD 7D 7C 5C JC TC 5H JH AH 9H QH 6D 7H 8H 9C 8C AC 4C KH 3H AS 3S "
        "4S 6S JS 2H 9S 4H KS 7S 2S 8S QS TH 9D 3C TD",
        (370, 471), (0, 1), parse_cards("2D"),
    ),
    "ducks when its ace of spades will make the bid": (
        "AS KD 2D", "S", (3, 2, 3, 2),
        "2H TH JH 9H 4H AH 3H KH 8H 7H QH 6H 6C 9C QC 3C 6D JD 5D QD TC 5C 4C KC 8D 4D 7D AD JC 7C 2C 8C "
        "5H 8S TS 2S JS 6S 3S KS 9D 3D TD",
        (208, 200), (8, 0), parse_cards("2D"),
    ),
    "takes a certain game win": (
        "9S QH", "N", (2, 3, 2, 4),
        "4D 2D QD KD TH 2H KH 3H AH 4H 8C 5H 7H 6H 8S 8H TC 3C AC 2C 3D 5S 5D 8D KC JS 7C 4C 6D 3S 7D JC "
        "9H 2S JH 9D TS 6S QS AS 4S TD 7S KS JD 9C 5C",
        (465, 434), (5, 4), parse_cards("9S"),
    ),
    "avoids a certain game loss": (
        "TS JD", "N", (2, 1, 3, 4),
        "5H 4H AH QH 2H 2S TH 6H AD 2D KD 3D QD 6D 3C 4D 7D TD 5S 5D 4C 7C AC 2C QS 4S AS 9S 8C KC 6C 5C "
        "3H 9D 6S 7H JC 8H 3S TC JS 8S KS 9H QC JH",
        (452, 458), (2, 8), parse_cards("TS"),
    ),
    "stays under an opposing Nil's card on the first trick": (
        "AD 3D KS QS 9S 7S 4S 2S 8H 5H JC 6C 2C", "W", (3, 2, 0, 4),
        "2D 4D 6D",
        (0, 0), (0, 0), parse_cards("3D"),
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_the_search_finds_the_deciding_move(case):
    hand, first, bids, plays, scores, bags, right = CASES[case]
    view = movers_view(position({"S": hand}, bids, plays, first=first, standing=Standing(scores=scores, bags=bags)))
    for seed in range(3):
        assert player.rank(view, view.legal, seed, DEFAULT_EFFORT)[0][0] in right


@pytest.mark.parametrize(
    ("standing", "can_end"),
    [
        (Standing(scores=(300, 300)), False),
        (Standing(scores=(0, 437)), True),  # six tricks bid, and three bags
        (Standing(scores=(370, 0)), True),  # with the Nil
        (Standing(Rules(max_hands=3), hand_number=3), True),
        (Standing(Rules(losing_score=-200), (-80, 0)), True),
        (Standing(Rules(losing_score=-200), (0, -80)), False),
    ],
)
def test_it_knows_when_a_hand_can_end_the_game(standing, can_end):
    assert can_end_game(position({}, (0, 3, 4, 3), standing=standing)) == can_end
