"""One position for each kind of fault that a bot has been caught in. The right moves are model-labelled."""

import pytest

from engine.bots import LEVELS, choose
from engine.cards import PRINTED_NAMES
from engine.scoring import Standing
from engine.state import Bid
from engine.view import movers_view
from tests.engine.helpers import position

WATCH_THE_SCORE = ("regular", "sharp")


def fault(levels, hand, first, bids, plays, right, scores=(0, 0), bags=(0, 0)):
    """South is to move, and `bids` run clockwise from `first`."""
    state = position({"S": hand}, bids, plays, first=first, standing=Standing(scores=scores, bags=bags))
    return levels, movers_view(state), right.split()


FAULTS = {
    "wins the game instead of attacking a Nil": fault(
        WATCH_THE_SCORE,
        "QH 2H",
        "W",
        (4, 3, 0, 3),
        "TH 3H 6H 7H KD 6D 3D 9D TD 4D 5D 2D AD QD 8D 7D JC KC TC AC AH JH KH 8H 9C 5C 8C 2C 3C 7C QC 6C "
        "4C 6S 2S JS JD KS 7S 3S QS 9S 5S AS 5H 4H 9H",
        right="QH",
        scores=(460, 200),
    ),
    "bids enough to win the last hand": fault(
        WATCH_THE_SCORE,
        "AS 8S 4S AH 7H 3H KD 6D 2D 9C 7C 4C 3C",
        "W",
        (2, 3, 3),
        "",
        right="4 5 6",
        scores=(440, 453),
        bags=(0, 3),
    ),
    "gives up its bid so that the leaders bag out": fault(
        WATCH_THE_SCORE,
        "KD 2D",
        "W",
        (2, 0, 1, 2),
        "QC 6C 2C KC 4D QD 3D 5D 8D JD AD 7D 7C 5C JC TC 5H JH AH 9H QH 6D 7H 8H 9C 8C AC 4C KH 3H AS 3S "
        "4S 6S JS 2H 9S 4H KS 7S 2S 8S QS TH 9D 3C TD",
        right="2D",
        scores=(370, 471),
        bags=(0, 1),
    ),
    "ducks when its ace of spades will make the bid": fault(
        LEVELS,
        "AS KD 2D",
        "S",
        (3, 2, 3, 2),
        "2H TH JH 9H 4H AH 3H KH 8H 7H QH 6H 6C 9C QC 3C 6D JD 5D QD TC 5C 4C KC 8D 4D 7D AD JC 7C 2C 8C "
        "5H 8S TS 2S JS 6S 3S KS 9D 3D TD",
        right="2D",
        scores=(208, 200),
        bags=(8, 0),
    ),
    "keeps the team's bid to 13": fault(
        LEVELS, "AS KS QS JS AH KH 4H 5D 4D 3D 4C 3C 2C", "N", (10, 1), "", right="1 2 3"
    ),
    "takes a certain win": fault(
        WATCH_THE_SCORE,
        "9S QH",
        "N",
        (2, 3, 2, 4),
        "4D 2D QD KD TH 2H KH 3H AH 4H 8C 5H 7H 6H 8S 8H TC 3C AC 2C 3D 5S 5D 8D KC JS 7C 4C 6D 3S 7D JC "
        "9H 2S JH 9D TS 6S QS AS 4S TD 7S KS JD 9C 5C",
        right="9S",
        scores=(465, 434),
        bags=(5, 4),
    ),
    "avoids a certain loss": fault(
        WATCH_THE_SCORE,
        "TS JD",
        "N",
        (2, 1, 3, 4),
        "5H 4H AH QH 2H 2S TH 6H AD 2D KD 3D QD 6D 3C 4D 7D TD 5S 5D 4C 7C AC 2C QS 4S AS 9S 8C KC 6C 5C "
        "3H 9D 6S 7H JC 8H 3S TC JS 8S KS 9H QC JH",
        right="TS",
        scores=(452, 458),
        bags=(2, 8),
    ),
    "stays under an opposing Nil on the first trick": fault(
        LEVELS, "AD 3D KS QS 9S 7S 4S 2S 8H 5H JC 6C 2C", "W", (3, 2, 0, 4), "2D 4D 6D", right="3D"
    ),
    "bids its ten certain tricks": fault(LEVELS, "AS KS QS JS TS 9S 8S 7S 6S 5S 4H 3D 2C", "S", (), "", right="10 11"),
}


@pytest.mark.parametrize(("name", "level"), [(name, level) for name in FAULTS for level in FAULTS[name][0]])
def test_the_bot(name, level):
    _, view, right = FAULTS[name]
    action = choose(view, level)
    assert (str(action.bid) if isinstance(action, Bid) else PRINTED_NAMES[action.card]) in right
