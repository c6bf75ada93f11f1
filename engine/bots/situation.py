"""The facts of a trick that the rule bots and the reasons all start from."""

from engine.cards import DECK, ONE_SUIT, members, suit_mask
from engine.legality import NIL, NO_CARD, cards_beating
from engine.scoring import counted_tricks
from engine.view import SeatView

NOBODY = -1
ACE, KING, QUEEN, JACK, TEN = 12, 11, 10, 9, 8


def ranks_by_suit(hand: int) -> list[list[int]]:
    return [members(hand >> 13 * suit & ONE_SUIT) for suit in range(4)]


class Situation:
    """What the mover knows when it must play a card."""

    def __init__(self, view: SeatView) -> None:
        self.table = table = view.table
        self.seat = seat = view.seat
        self.partner, self.left, self.right = seat ^ 2, (seat + 1) % 4, (seat + 3) % 4
        self.hand = view.hand
        self.unseen = DECK & ~(view.hand | sum(table.played))
        self.tricks_left = view.hand.bit_count()
        self.position = len(table.plays) % 4
        self.to_play = (self.left, self.partner, self.right)[: 3 - self.position]
        self.led = table.led
        self.winner, self.winning = table.trick.winning() if self.position else (NOBODY, NO_CARD)
        self.takers = cards_beating(self.winning) if self.position else DECK
        self.intact_nils = [other for other in range(4) if table.bids[other] == NIL and not table.tricks_won[other]]

    def takes(self, card: int) -> bool:
        """Whether the card would be the best in the trick so far."""
        return self.takers >> card & 1 == 1

    def suit_led(self, card: int) -> int:
        """The suit to be followed once `card` is played."""
        return (self.led if self.position else card) // 13

    def best_after(self, card: int) -> int:
        return card if self.takers >> card & 1 else self.winning

    def is_top(self, card: int) -> bool:
        """Whether no other seat holds a higher card of the suit."""
        return not self.unseen & suit_mask(card // 13) & -(2 << card)

    def holding(self, suit: int) -> int:
        return self.hand & suit_mask(suit)

    def is_void(self, seat: int, suit: int) -> bool:
        """Whether another seat is known to have no card of the suit."""
        return not self.unseen & suit_mask(suit) & ~self.table.voids[seat]

    def needed(self, seat: int) -> int:
        """How many more tricks the seat's team needs for its contract. Negative once it has overtricks."""
        bids, won, rules = self.table.bids, self.table.tricks_won, self.table.standing.rules.codes
        return sum(bids[each] - counted_tricks(bids[each], won[each], rules) for each in (seat, seat ^ 2))

    def contract_open(self, seat: int) -> bool:
        """Whether the seat's team has yet to make its contract, and still can."""
        return 0 < self.needed(seat) <= self.tricks_left

    def opposing_nils(self) -> list[int]:
        return [seat for seat in self.intact_nils if seat in (self.left, self.right)]
