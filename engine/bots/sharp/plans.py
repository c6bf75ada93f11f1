"""How each kind of choice is searched."""

from typing import NamedTuple

from engine.bots.sharp.deals import Weighing
from engine.cards import SPADES, TRUMPS, mask_of, suit_mask
from engine.legality import NIL, NO_BID
from engine.scoring import PLAY_ON, ending, side_points
from engine.state import State
from engine.view import SeatView

WORK_PER_EFFORT = 1400  # network evaluations
TO_THE_END = 13
_EARLY_TRICKS = 4
SCREENED_TRICKS = 6
_FREAK_TRUMPS, _FREAK_SUIT, _FREAK_BID = 7, 8, 8
# For the best result that a side may well have: its tricks beyond the contract, the bid of a seat that has yet to make
# one, and its tricks in a hand with no bids.
_LIKELY_BAGS, _HIGH_BID, _MOST_TRICKS = 4, 5, 13


class Plan(NamedTuple):
    points_per_score: float  # turns the network's scores into points
    error: float  # how many points those may be off by
    work_share: float = 1.0  # of the evaluations that the effort allows; 0 for no search
    screened: bool = False  # whether only moves that a quick look favours are searched
    tricks_ahead: int = 3  # played before the critic takes over
    bids_around: int = 1  # how far from the bidder's choice bids are searched
    deciding: bool = False  # whether the hand can end the game
    weighing: Weighing = Weighing()


QUICK_LOOK = Plan(points_per_score=0, error=0, tricks_ahead=1, weighing=Weighing(evidence_weight=0, reads_styles=False))
# A search of ordinary bids gains nothing on the bidder.
_BIDS = Plan(points_per_score=100, error=0, work_share=0)
# The network is seldom far wrong in the first tricks, so a quick look picks the cards that are worth a search.
_EARLY_CARDS = Plan(points_per_score=0.5, error=2.5, work_share=0.3, screened=True, tricks_ahead=1)
_MIDDLE_CARDS = _EARLY_CARDS._replace(error=4, work_share=0.5)
# Training seldom meets these two, so neither the bidder nor the critic is trusted.
_FREAK_BIDS = Plan(points_per_score=100, error=40, tricks_ahead=TO_THE_END, bids_around=4)
_BLIND_CHOICE = Plan(points_per_score=100, error=30, work_share=0.5, tricks_ahead=TO_THE_END)
_PASSES = Plan(points_per_score=0.7, error=10, work_share=0.5, tricks_ahead=2)
# Later the right card turns on exact holdings, which the network judges poorly.
_LATE_CARDS = Plan(points_per_score=0.5, error=15, work_share=0.5, tricks_ahead=TO_THE_END)
# A trick more or less may decide the game.
_DECIDING_BIDS = Plan(points_per_score=100, error=15, work_share=0.6, bids_around=2)


def plan_for(view: SeatView) -> Plan:
    plan = _plan_for_phase(view)
    # Whole hands played out are too few and too noisy to rank the passes, so the critic values those at any score.
    if plan is _PASSES or not can_end_game(view.table):
        return plan
    # The critic's values mix in plain points, and here only the game matters. So hands are played to the end.
    return (_DECIDING_BIDS if plan is _BIDS else plan)._replace(deciding=True, tricks_ahead=TO_THE_END)


def _plan_for_phase(view: SeatView) -> Plan:
    table = view.table
    if table.bidding:
        return _BLIND_CHOICE if table.is_face_down(view.seat) else _FREAK_BIDS if _is_freak(view) else _BIDS
    if table.passing:
        return _PASSES
    tricks = len(table.plays) // 4
    return _EARLY_CARDS if tricks < _EARLY_TRICKS else _MIDDLE_CARDS if tricks < SCREENED_TRICKS else _LATE_CARDS


def _is_freak(view: SeatView) -> bool:
    longest = max(suit_mask(suit, view.hand).bit_count() for suit in range(SPADES))
    trumps = (view.hand & TRUMPS).bit_count()
    return trumps >= _FREAK_TRUMPS or longest >= _FREAK_SUIT or max(view.table.bids) >= _FREAK_BID


def can_end_game(table: State) -> bool:
    """Whether a good or a bad result for any one side would end the game with this hand."""
    rules, scores, _, hand_number = table.standing
    for side, seats in enumerate(rules.sides.seats):
        others_tricks = sum(table.tricks_won[seat] for seat in rules.sides.opponents(seats[0]))
        swept = len(table.plays) >= 4 * _EARLY_TRICKS and others_tricks == 0
        for points in _extremes(table, side):
            after = (*scores[:side], scores[side] + points, *scores[side + 1 :])
            if ending(after, hand_number, rules.codes, swept) != PLAY_ON:
                return True
    return False


def _extremes(table: State, side: int) -> list[int]:
    """The side's points if it takes all that it needs and perhaps more, and if it fails in everything."""
    rules, _, bags, _ = table.standing
    seats = rules.sides.seats[side]
    bids = [_HIGH_BID if bid == NO_BID and table.bidding else bid for bid in table.bids]
    enough = [max(bid, won) for bid, won in zip(bids, table.tricks_won, strict=True)]
    taker = max(seats, key=lambda seat: bids[seat] != NIL)
    extra = _MOST_TRICKS - sum(enough[seat] for seat in seats) if NO_BID in bids else _LIKELY_BAGS
    made = [[tricks + more * (seat == taker) for seat, tricks in enumerate(enough)] for more in range(extra + 1)]
    failed, blind = [int(bid == NIL) for bid in bids], mask_of(table.blind)
    return [sum(side_points(side, bids, tricks, blind, bags[side], rules.codes)[:4]) for tricks in (*made, failed)]
