"""What Regular expects of a hand during the bidding: each seat's tricks, the bids to come, and the outcome."""

from engine.bots.regular.race import Race
from engine.bots.regular.splits import NIL_CLAIM, likelihoods, splits
from engine.bots.regular.tuning import tuning_for
from engine.cards import TRUMPS
from engine.legality import NIL, NO_BID, UNKNOWN_COUNT, bids_follow_trumps, legal_bids, partner_bid, trumps_shown
from engine.rules import BIDDING_SUICIDE
from engine.view import SeatView

AVERAGE_STRENGTH = 13 / 4

# Players bid cautiously: a hand takes about this many more tricks than its bid.
_RESERVE = 0.5
_TRICKS_A_TRUMP = 0.7  # for judging a Mirror or Whiz bid, which gives the number of trumps
_NIL_BIDDERS_STRENGTH = 0.3
# The share of a hand's tricks that its team loses when it bids Nil, and how much of that each card passed saves.
_LOST_TO_NIL = 0.7
_SAVED_BY_A_PASS = 0.5
_TRICKS_A_CARD_PASSED = 0.6
# The chance of a Nil that another seat chose for its cards, with a partner to cover it and without.
_CHOSEN_NIL_CHANCE, _UNCOVERED_NIL_CHANCE = 0.75, 0.6
# The chance of a Nil on 13 random cards with an average partner, indexed by the number of cards passed. These are a
# little lower than the rates that Regular achieves against itself.
_ANY_HAND_NIL_CHANCES = (0.2, 0.52, 0.72, 0.82, 0.87)
_ODDS_A_TRICK = 1.4  # each further trick in the partner's hand multiplies those odds by this


class Forecast:
    """Values the bids of a mover whose hand should take `own` tricks. A seat's "strength" is its expected tricks."""

    def __init__(self, view: SeatView, own: float) -> None:
        self._table, self._seat, self._hand = view.table, view.seat, view.hand
        self._rules = view.table.standing.rules.codes
        self._sides, self._tuning = view.table.sides, tuning_for(view.table.standing.rules)
        self._strengths = self._judge_strengths(own)
        self.partners_strength = self._cover_for(view.seat)

    def value(self, bid: int, nil_chance: float = 0, *, blind: bool = False) -> float:
        """The bid's average worth over the likely tricks, and over each Nil being made or broken."""
        seat, standing = self._seat, self._table.standing
        bids = self._final_bids(bid)
        blind_seats = (*self._table.blind, seat) if blind else self._table.blind
        side, sides = self._sides.of(seat), self._sides
        tricks, spread = self._side_tricks(bids, blind), self._tuning.bidding_spread
        claims = tuple([(rival, self._claim(rival, bids)) for rival in sides.rivals(side)])
        # Each way for the Nils to go: the tricks that their bidders take, and its chance.
        ways: list[tuple[tuple[int, ...], float]] = [((0, 0, 0, 0), 1.0)]
        for each in range(4):
            if bids[each] == NIL:
                made = nil_chance if each == seat else self._nil_chance(each, bids)
                broken = [((*won[:each], 1, *won[each + 1 :]), chance * (1 - made)) for won, chance in ways]
                ways = [(won, chance * made) for won, chance in ways] + broken
        total = 0.0
        for nil_tricks, chance in ways:
            likely = splits(side, likelihoods(tricks + nil_tricks[seat], spread, 13), 13, claims)
            total += chance * Race(standing, bids, side, nil_tricks, blind_seats).expected(likely)
        return total

    def tricks_from_partner(self) -> float:
        """The tricks that fall to the mover because its partner, in a Nil, ducks or passes high cards."""
        for partner in self._sides.partners(self._seat):
            if self._nil_unchosen(partner):
                return self._strengths[partner] - self._lost_to_nil(partner, partner in self._table.blind)
        return _TRICKS_A_CARD_PASSED * self._rules.nil_pass if self._table.partner_bid(self._seat) == NIL else 0

    def any_hand_nil_chance(self, seat: int, passed: int) -> float:
        """The chance of a Nil that was bid without regard to the cards."""
        usual = _ANY_HAND_NIL_CHANCES[passed]
        odds: float = usual / (1 - usual) * _ODDS_A_TRICK ** (self._cover_for(seat) - AVERAGE_STRENGTH)
        return odds / (1 + odds)

    def _cover_for(self, seat: int) -> float:
        """The strength of the seat's partner, who can cover its Nil. It is 0 in cutthroat."""
        return sum(self._strengths[partner] for partner in self._sides.partners(seat))

    def _judge_strengths(self, own: float) -> list[float]:
        """Each seat's tricks, judged from its bid. Those yet to bid share what is left."""
        known = {
            seat: self._strength_of(bid)
            for seat, bid in enumerate(self._table.bids)
            if bid != NO_BID and not self._nil_unchosen(seat)
        }
        known[self._seat] = own
        share = max((13 - sum(known.values())) / max(4 - len(known), 1), 1)
        return [known.get(seat, share) for seat in range(4)]

    def _strength_of(self, bid: int) -> float:
        if bid == NIL:
            return _NIL_BIDDERS_STRENGTH + _TRICKS_A_CARD_PASSED * self._rules.nil_pass
        if bids_follow_trumps(self._rules):
            return AVERAGE_STRENGTH + _TRICKS_A_TRUMP * (bid - (self._rules.deck & TRUMPS).bit_count() / 4)
        return bid + _RESERVE

    def _nil_unchosen(self, seat: int) -> bool:
        """Whether the seat's Nil says nothing about its cards, because it is blind or Suicide forces it."""
        if self._rules.bidding != BIDDING_SUICIDE:
            return seat in self._table.blind
        return seat in self._table.bidding_order[2:] and self._table.bids[seat] in (NIL, NO_BID)

    def _nil_chance(self, seat: int, bids: list[int]) -> float:
        covered = partner_bid(bids, seat, self._rules) > NIL
        if self._nil_unchosen(seat):
            return self.any_hand_nil_chance(seat, self._cards_passed(seat in self._table.blind) if covered else 0)
        return _CHOSEN_NIL_CHANCE if covered else _UNCOVERED_NIL_CHANCE

    def _cards_passed(self, blind: bool) -> int:
        return self._rules.blind_nil_pass if blind else self._rules.nil_pass

    def _side_tricks(self, bids: list[int], blind: bool) -> float:
        seat, partners, strengths = self._seat, self._sides.partners(self._seat), self._strengths
        unclaimed_each = (13 - sum(strengths)) / 4
        tricks = sum(strengths[each] + unclaimed_each for each in (seat, *partners)) + self._tuning.optimism
        if bids[seat] == NIL:
            tricks -= self._lost_to_nil(seat, blind)
        for partner in partners:
            if bids[partner] == NIL and self._nil_unchosen(partner):
                tricks -= self._lost_to_nil(partner, partner in self._table.blind)
        return tricks

    def _claim(self, side: int, bids: list[int]) -> float:
        """A side's weight when the tricks that the mover's side does not take are shared out."""
        return sum(
            NIL_CLAIM if bids[seat] == NIL else round(self._strengths[seat], 1) for seat in self._sides.seats[side]
        )

    def _lost_to_nil(self, seat: int, blind: bool) -> float:
        return self._strengths[seat] * _LOST_TO_NIL * (1 - _SAVED_BY_A_PASS) ** self._cards_passed(blind)

    def _final_bids(self, bid: int) -> list[int]:
        """The four bids, with a legal guess for each seat that has yet to speak."""
        bids = list(self._table.bids)
        bids[self._seat] = bid
        for seat in self._table.bidding_order:
            if bids[seat] == NO_BID:
                legal = legal_bids(partner_bid(bids, seat, self._rules), self._rules)
                lowest, highest = (legal & -legal).bit_length() - 1, legal.bit_length() - 1
                usual = self._trumps_each() if bids_follow_trumps(self._rules) else self._strengths[seat] - _RESERVE
                guess = min(max(round(usual), lowest, 1), highest)
                bids[seat] = guess if legal >> guess & 1 else NIL
        return bids

    def _trumps_each(self) -> float:
        """The average number of trumps held by the other seats whose bids have not revealed theirs."""
        shown = [count for bid in self._table.bids if (count := trumps_shown(bid, self._rules)) != UNKNOWN_COUNT]
        return ((self._rules.deck & TRUMPS & ~self._hand).bit_count() - sum(shown)) / (3 - len(shown))
