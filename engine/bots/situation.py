"""The facts of a hand and a trick that the rule bots and the reasons all start from."""

from functools import cache, lru_cache

from engine.cards import DECK, ONE_SUIT, SPADES, TRUMPS, members, seat_after, suit_mask, suit_of
from engine.legality import NIL, NO_CARD, UNKNOWN_COUNT, bids_follow_trumps, cards_beating
from engine.scoring import contract_points, counted_tricks, side_contract, side_tricks
from engine.view import SeatView

NOBODY = -1
ACE, KING, QUEEN, JACK, TEN = 12, 11, 10, 9, 8


def ranks_by_suit(hand: int, deck: int = DECK) -> list[list[int]]:
    """Each suit's ranks, lowest first. Trumps count down from the deck's best, which ranks as ACE."""
    side_suits = [members(hand >> 13 * suit & ONE_SUIT) for suit in range(SPADES)]
    return [*side_suits, [ACE - (deck >> card + 1).bit_count() for card in members(hand & TRUMPS)]]


def certain_tricks(hand: int, others: int) -> int:
    """The tricks that the hand's trumps take however the `others` lie: each higher trump can beat only one of them."""
    most = 0
    for card in members(hand & TRUMPS):
        most = max(most, (hand >> card).bit_count() - (others >> card).bit_count())
    return most


@cache
def _suits_of(deck: int) -> tuple[int, ...]:
    return tuple(suit_mask(suit, deck) for suit in range(4))


class Situation:
    """What the mover knows when it must play a card.

    `partner` is None in cutthroat, so a test such as `seat == now.partner` is simply false there.
    """

    def __init__(self, view: SeatView) -> None:
        self.table = table = view.table
        self.rules = rules = table.standing.rules.codes
        self.seat = seat = view.seat
        self.sides = sides = table.sides
        self.side = sides.of(seat)
        self.partner, self.opponents = next(iter(sides.partners(seat)), None), sides.opponents(seat)
        self.others = self.left, self.across, self.right = seat_after(seat), seat_after(seat, 2), seat_after(seat, 3)
        self.hand = view.hand
        self.deck = deck = rules.deck
        self.suits = _suits_of(deck)
        self.unseen = deck & ~(view.hand | sum(table.played))
        self.tricks_left = view.hand.bit_count()
        trick = table.trick
        self.position = len(trick.cards)  # 0 for the leader, and 3 for the last to play
        self.to_play = self.others[: 3 - self.position]  # the seats that play to this trick after the mover
        self.led = table.led
        self.winner, self.winning = trick.winning() if self.position else (NOBODY, NO_CARD)
        self.takers = cards_beating(self.winning, deck) if self.position else deck
        self.intact_nils = [other for other in range(4) if table.bids[other] == NIL and not table.tricks_won[other]]

        # These lists are indexed by seat, and say nothing useful about the mover's own hand.
        self.known = [0] * 4  # the cards passed to it that it still holds
        self.trumps = [UNKNOWN_COUNT] * 4  # how many it holds, where the bids tell
        self.ruled_out = [0] * 4  # the cards that the passes and the bids show it cannot hold
        if table.passes:
            self.known[self.across] = passed = table.passed_to(self.across)
            self.ruled_out[self.left] = self.ruled_out[self.right] = passed
        if bids_follow_trumps(rules):
            self._count_trumps()
        unseen, voids, out = self.unseen, table.voids, self.ruled_out
        self.possible = [unseen & ~(voids[other] | out[other]) for other in range(4)]  # what it may hold
        self._needed: dict[int, int] = {}
        self.trumping_chances: dict[tuple[int, int], float] = {}  # by seat and suit, kept for `odds.can_trump`

    def _count_trumps(self) -> None:
        counts = {seat: self.table.trumps_left(seat) for seat in self.others}
        uncounted = [seat for seat, count in counts.items() if count == UNKNOWN_COUNT]
        rest = (self.unseen & TRUMPS).bit_count() - sum(count for count in counts.values() if count != UNKNOWN_COUNT)
        if len(uncounted) == 1:
            counts[uncounted[0]] = rest
        for seat, count in counts.items():
            self.trumps[seat] = count
            if count == 0:
                self.ruled_out[seat] = TRUMPS
            elif count == self.table.cards_left(seat):
                self.ruled_out[seat] = ~TRUMPS

    def takes(self, card: int) -> bool:
        """Whether the card would be the best in the trick so far."""
        return self.takers >> card & 1 == 1

    def suit_led(self, card: int) -> int:
        """The suit to be followed once `card` is played."""
        return suit_of(self.led if self.position else card)

    def best_after(self, card: int) -> int:
        return card if self.takers >> card & 1 else self.winning

    def unseen_above(self, card: int) -> int:
        """The higher cards of its suit that other seats hold."""
        return self.unseen & self.suits[suit_of(card)] & -(2 << card)

    def is_top(self, card: int) -> bool:
        """Whether no other seat holds a higher card of the suit."""
        return not self.unseen_above(card)

    def cannot_be_beaten(self, best: int) -> bool:
        """Whether no seat that has yet to play can hold a card that beats `best`."""
        threats = cards_beating(best, self.unseen)
        return not any(threats & self.possible[seat] for seat in self.to_play)

    def holding(self, suit: int) -> int:
        return self.hand & self.suits[suit]

    def is_void(self, seat: int, suit: int) -> bool:
        """Whether another seat is known to have no card of the suit."""
        return not self.possible[seat] & self.suits[suit]

    def needed(self, seat: int) -> int:
        """How many more tricks the seat's side needs for its contract. Negative once it has overtricks.

        In a hand with no bids, every trick is needed.
        """
        if seat not in self._needed:
            side, bids, won = self.sides.of(seat), self.table.bids, self.table.tricks_won
            to_go = side_contract(side, bids, self.rules) - side_tricks(side, bids, won, self.rules)
            self._needed[seat] = self.tricks_left if self.table.bids_itself else to_go
        return self._needed[seat]

    def tricks_count(self, seat: int) -> bool:
        """Whether the seat's tricks go toward its side's contract, as a Nil bidder's usually do not."""
        return counted_tricks(self.table.bids[seat], 1, self.rules) == 1

    def tricks_taken(self, side: int) -> int:
        return sum(map(self.table.tricks_won.__getitem__, self.sides.seats[side]))

    def certain_tricks(self) -> int:
        """The tricks, this one included, that the mover's trumps take whatever anyone does."""
        return certain_tricks(self.hand, self.unseen | (1 << self.winning if self.position else 0))

    def contract_open(self, seat: int) -> bool:
        """Whether the seat's side has yet to make its contract, and still can."""
        return 0 < self.needed(seat) <= self.tricks_left

    def plays_for_game(self, seat: int) -> bool:
        """Whether the seat is an opponent whose side still needs tricks, and with them reaches the target score."""
        if seat not in self.opponents:
            return False
        side = self.sides.of(seat)
        points = contract_points(side_contract(side, self.table.bids, self.rules), True, self.rules)
        return self.table.standing.scores[side] + points >= self.rules.target_score and self.contract_open(seat)

    def opposing_nils(self) -> list[int]:
        return [seat for seat in self.intact_nils if seat in self.opponents]


# The shortlist, the level and the reason each start from the same view, one after another.
situation_of = lru_cache(maxsize=1)(Situation)
