"""Casual and Regular without partners. North leads, and the right moves are model-labelled."""

import pytest

from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from tests.engine.bots.test_rule_bots import HOPELESS, MIDDLING, NO_CLUBS, both_levels, every_seat, move

CUTTHROAT = Rules(**PRESETS["cutthroat"])


def alone(level, seat, hand, bids, plays="", scores=(0, 0, 0, 0), turned=0):
    scores = tuple(scores[(side - turned) % 4] for side in range(4))
    return move(level, seat, hand, bids, plays, turned=turned, standing=Standing(CUTTHROAT, scores))


@both_levels
@every_seat
@pytest.mark.parametrize(
    ("hand", "bids", "plays", "sensible"),
    [
        pytest.param(MIDDLING, (3, 3, 3, 3), "2C JC 9C", "KC", id="beats the seat opposite"),
        pytest.param(NO_CLUBS, (3, 3, 3, 3), "2C AC 9C", "2S", id="trumps the seat opposite"),
        pytest.param(MIDDLING, (4, 0, 4, 2), "2C 9C 4C", "3C", id="leaves a Nil opposite on top"),
        pytest.param(MIDDLING, (3, 3, 3, 0), "2C JC 4C", "TC", id="sheds its highest loser for its own Nil"),
    ],
)
def test_the_last_seat_plays_for_itself(level, turned, hand, bids, plays, sensible):
    assert alone(level, "W", hand, bids, plays, turned=turned) == sensible


@both_levels
def test_a_nil_needs_a_safer_hand_without_a_partner(level):
    needs_cover = "TS 3S 9H 7H 3H 2H JD 6D 3D QC 8C 5C 2C"
    assert alone(level, "S", HOPELESS, (4, 3)) == 0
    assert move(level, "S", needs_cover, (4, 3)) == 0 < alone(level, "S", needs_cover, (4, 3))


@both_levels
@every_seat
def test_it_takes_a_bag_from_the_leader_near_the_end_and_from_nobody_else(level, turned):
    # West has made its bid of 1. East has no trick yet, needs 3 of the last 7, and is winning this one with JH.
    hand = "QH 2H 7H 4D 3D 2D 2C"
    plays = "AC 3C 4C 5C KC 6C 7C 8C 9C TC JC QC 8D 5D 6D AD 7D 9D KD TD AH 3H KH 4H 5H JH 6H"

    def card(scores):
        return alone(level, "W", hand, (4, 3, 1, 1), plays, scores, turned)

    assert card((100, 280, 100, 200)) == "QH"
    assert card((100, -100, 100, 200)) == "7H"
