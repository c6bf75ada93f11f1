"""The value of every legal move, from what the mover can see."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from engine.bots import DEFAULT_EFFORT, version
from engine.bots.reasons.facts import are_equal, live_cards
from engine.bots.situation import Situation
from engine.cards import members
from engine.coach.averages import Averages, averages_after
from engine.coach.corrections import nil_chance
from engine.legality import NIL
from engine.state import Action, Bid
from engine.view import SeatView

if TYPE_CHECKING:
    from engine.bots.sharp.outcomes import Outcomes

_FEWEST_DEALS = 8
_DEALS_IN_A_LATER_SAMPLE = 150
_MOST_DEALS_PER_EFFORT = 15
_CHOICES_OF_WORK = 1.7  # an evaluation may do the work of this many of Sharp's hardest choices
_WORK_TO_DRAW_A_DEAL = 30
# Chances that differ only beyond this many decimals count as level, and points decide.
CHANCE_DECIMALS = 4


class ActionValue(NamedTuple):
    action: Action
    win_probability: float
    points: float
    points_error: float
    contract_probability: tuple[float, ...]  # indexed by side
    nil_probability: dict[int, float]  # by each seat that has bid Nil, this action included


class Evaluation(NamedTuple):
    seat: int
    version: str
    actions: list[ActionValue]  # best first
    holders: dict[int, dict[int, float]]  # by unseen card, then by seat


def evaluate(view: SeatView, seed: int = 0, effort: int | None = None) -> Evaluation:
    """Every move is played out in the same deals, so their differences are surer than their errors suggest."""
    groups = _equal_moves(view)
    outcomes = next(samples(view, [group[0] for group in groups], seed, effort))
    values = []
    for index, group in enumerate(groups):
        expected = averages_after(view, outcomes, index)
        values += [_value_of(view, view.table.action_for(move), expected) for move in group]
    values.sort(key=merit, reverse=True)
    return Evaluation(view.seat, version("sharp"), values, _holders(view, outcomes))


def merit(value: ActionValue | Averages) -> tuple[float, float]:
    """What an evaluation ranks moves by."""
    return round(value.win_probability, CHANCE_DECIMALS), value.points


def samples(view: SeatView, moves: Sequence[int], seed: int, effort: int | None) -> Iterator["Outcomes"]:
    """Playouts of some moves: first in the deals that `evaluate` uses with this seed and effort, then in fresh ones."""
    from engine.bots.sharp.outcomes import Playouts

    groups = _equal_moves(view)
    first_equal = {move: group[0] for group in groups for move in group}
    deals = _deal_count(view, len(groups), DEFAULT_EFFORT if effort is None else effort)
    # Sharp picks its own move with the same seed, and the deals that picked a move would flatter it.
    playouts = Playouts(view, seed + 1)
    while True:
        yield playouts.sample([first_equal[move] for move in moves], deals)._replace(moves=tuple(moves))
        deals = _DEALS_IN_A_LATER_SAMPLE


def _equal_moves(view: SeatView) -> list[list[int]]:
    """The legal moves, in groups that one playout serves. Only cards that are played can be equal."""
    moves = members(view.legal)
    if view.table.phase != "playing":
        return [[move] for move in moves]
    live, groups = live_cards(Situation(view)), [moves[:1]]
    for card in moves[1:]:
        if are_equal(card, groups[-1][0], live):
            groups[-1].append(card)
        else:
            groups.append([card])
    return groups


def _deal_count(view: SeatView, moves: int, effort: int) -> int:
    """As many as the effort pays for. A playout takes about one unit of work for each card to come."""
    from engine.bots.sharp.outcomes import work_for

    effort = max(effort, 1)
    work_for_a_deal = _WORK_TO_DRAW_A_DEAL + moves * (52 - len(view.table.plays))
    affordable = int(_CHOICES_OF_WORK * work_for(effort) / work_for_a_deal)
    return max(min(affordable, effort * _MOST_DEALS_PER_EFFORT), _FEWEST_DEALS)


def _value_of(view: SeatView, action: Action, expected: Averages) -> ActionValue:
    bids = [
        action.bid if seat == view.seat and isinstance(action, Bid) else bid for seat, bid in enumerate(view.table.bids)
    ]
    tricks_left = 13 - sum(view.table.tricks_won)
    nils = {seat: nil_chance(expected.nil_made[seat], tricks_left) for seat, bid in enumerate(bids) if bid == NIL}
    chance = round(expected.win_probability, CHANCE_DECIMALS)
    return ActionValue(action, chance, expected.points, expected.points_error, expected.contract_made, nils)


def _holders(view: SeatView, outcomes: "Outcomes") -> dict[int, dict[int, float]]:
    hidden = [seat for seat, hand in enumerate(view.table.hands) if hand is None]
    shares, holders = outcomes.weights / outcomes.weights.sum(), {}
    for card in reversed(members(view.table.unseen)):
        by_seat = (shares @ (outcomes.hands >> card & 1)).tolist()
        holders[card] = {seat: by_seat[seat] for seat in hidden}
    return holders
