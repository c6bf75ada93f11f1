"""Games that begin from known cards."""

from tests.support.player import Player

RANKS = "AKQJT98765432"
SOUTH_HOLDS_SPADES = {seat: [rank + suit for rank in RANKS] for seat, suit in zip("SWNE", "SHDC", strict=True)}
# Every seat has every suit. South has the ace of spades, and East the 2 of hearts.
MIXED = {seat: [rank + suit for suit in "SDHC" for rank in RANKS][first::4] for first, seat in enumerate("SWEN")}


def game_from(url, hands, dealer="E", **position):
    """South's seat at a solo game. With East dealing, South is first to bid and to lead."""
    return Player.create(url, level="casual", position={"hands": hands, "dealer": dealer, **position})


def last_trick(**position):
    """A position with one card each to play, where South has taken every trick so far and is to lead."""
    plays = [SOUTH_HOLDS_SPADES[seat][trick] for trick in range(12) for seat in "SWNE"]
    bids = {"S": 10, "W": 1, "N": 1, "E": 2}
    return {"hands": SOUTH_HOLDS_SPADES, "dealer": "E", "bids": bids, "plays": plays} | position


def nearly_over(url, **position):
    """South's seat at a solo game in which the hand has one trick to go."""
    return Player.create(url, level="casual", position=last_trick(**position))
