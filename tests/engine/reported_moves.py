"""Moves of South's, from real games, that were once explained or graded badly."""

from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import Standing
from tests.engine.helpers import position

_TWO_HANDS = Rules(max_hands=2)
_LOW_TRUMP = (
    "QS JS 3S 2S 9H AD 7D 3D JC TC 9C 4C 3C, 6S 5S KH 8H 7H QD 9D 6D 5D 2D AC 5C 2C,"
    "KS TS 8S AH JH 6H 3H KD TD 4D KC 8C 7C, AS 9S 7S 4S QH TH 5H 4H 2H JD 8D QC 6C",
    Standing(_TWO_HANDS),
    "S",
    (3, 2, 3, 2),
    "3H 2H 9H KH 7H 6H QH 2S 3C 2C 7C QC 6C 4C AC KC 5C 8C 4S 9C 8D 3D QD 4D 2D TD JD AD 7D 5D KD 7S 4H 3S 8H JH "
    "TC 5S 8S 9S 5H JS 6D AH JC 9D TS",
)
_NIL_ACE = (
    "QS JS 2S QH JH TH 8H 7H 6H 3H 2H 7D 4C, 9S 6S 3S AH KH QD 6D 5D 4D 2D KC JC 9C,"
    "AS TS 8S 4S 9H 5H KD JD 3D AC TC 3C 2C, KS 7S 5S 4H AD TD 9D 8D QC 8C 7C 6C 5C",
    Standing(_TWO_HANDS),
    "S",
    (0, 3, 2, 4),
    "5H 4H 6H KH 2D 3D AD 7D 5C 4C 9C 2C 4D JD 8D 2S JS 9S 8S KS 6C QS KC AC TH AH 9H QC 3S 4S",
)
_KING_UNDER_ACE = (
    "JS 2S JH TH 8H 7H 2H JD 2D AC QC TC 9C, AS QS 7S 4S AH KH 6H 4H 3H TD 5D 8C 7C,"
    "KS TS 9S 8S 6S 5S 3S QH AD KD 6C 5C 2C, 9H 5H QD 9D 8D 7D 6D 4D 3D KC JC 4C 3C",
    Standing(_TWO_HANDS, (62, 41), (2, 1), 2),
    "W",
    (0, 1, 4, 6),
    "5H 2H KH QH AH 5S 9H 7H 2C 3C AC 7C 2D TD KD QD 5C 4C QC 8C 2S AS KS",
)
_PARTNER_ACE = (
    "QS 6S 3S KH 7H 5H KD TD 9D AC KC QC 4C, TS 9S 7S 2S 6H AD 6D 5D 4D TC 8C 7C 2C,"
    "8S 5S 4S QH JH TH 8H QD 7D 3D 2D JC 9C, AS KS JS AH 9H 4H 3H 2H JD 8D 6C 5C 3C",
    Standing(_TWO_HANDS),
    "S",
    (1, 3, 3, 3),
    "9C 3C QC 2C KC 7C JC 5C AC 8C 8S",
)
_HANDS_AND_STEPS = {
    "king-under-ace": (_KING_UNDER_ACE, 26),
    "nil-ace": (_NIL_ACE, 33),
    "nil-ace-bid": (_NIL_ACE, 0),
    "low-trump": (_LOW_TRUMP, 50),
    "trumps-in-hand": (_LOW_TRUMP, 42),
    "partner-ace": (_PARTNER_ACE, 14),
}


def reported(name):
    """The state before the move, with all four hands, and the move that was made."""
    (deal, standing, first, bids, plays), step = _HANDS_AND_STEPS[name]
    hands = dict(zip("NESW", deal.split(","), strict=True))
    actions = position(hands, bids, plays, first=first, standing=standing).actions()
    state = position(hands, (), first=first, standing=standing)
    for action in actions[:step]:
        state = apply(state, action)
    return state, actions[step]
