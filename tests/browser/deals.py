"""Games that begin from known cards."""

from tests.support.player import Player

RANKS = "AKQJT98765432"
SOUTH_HOLDS_SPADES = {seat: [rank + suit for rank in RANKS] for seat, suit in zip("SWNE", "SHDC", strict=True)}
# Every seat has every suit. South has the ace of spades, and East the 2 of hearts.
MIXED = {seat: [rank + suit for suit in "SDHC" for rank in RANKS][first::4] for first, seat in enumerate("SWEN")}


def game_from(url, hands, dealer="E", **position):
    """South's seat at a solo game. With East dealing, South is first to bid and to lead."""
    return Player.create(url, level="casual", position={"hands": hands, "dealer": dealer, **position})
