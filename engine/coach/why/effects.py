"""The measured effects in which the better move does better, each as a sentence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.arena import bag_cost
from engine.bots.decision import Reason
from engine.cards import PRINTED_NAMES, SEAT_NAMES
from engine.coach.averages import Averages
from engine.coach.comparison import Comparison
from engine.legality import NIL
from engine.scoring import TRICK_VALUE, counted_tricks, nil_points
from engine.state import Action, Bid, Look
from engine.view import SeatView

Goal = Literal["tricks", "own_nil", "partners_nil", "opposing_nil", "bags"]  # "bags" is any other wish to lose tricks

# Smaller differences are not worth a sentence.
_LEAST_CHANCE, _LEAST_AVERAGE = 0.02, 0.15
_LEAST_SHOWN_CHANCE = 0.0001


class Effect(NamedTuple):
    goal: Goal | None
    points: float  # roughly what it is worth, to rank it among the others
    code: str
    claim: str  # of the better move, with its figure
    against: str  # the chosen move's figure
    aim: str  # what the better move is for, in words that follow "The aim is to"

    def told(self, comparison: Comparison) -> Reason:
        better, chosen = phrase(comparison.better), phrase(comparison.chosen)
        return Reason(self.code, f"With {better}, {self.claim}, against {self.against} with {chosen}.")

    def told_second(self) -> Reason:
        return Reason(self.code, f"Also, {self.claim}, against {self.against}.")


def phrase(action: Action) -> str:
    if isinstance(action, Bid):
        return "Blind Nil" if action.blind else "Nil" if action.bid == NIL else f"a bid of {action.bid}"
    return "a look" if isinstance(action, Look) else PRINTED_NAMES[action.card]


def effects_of(view: SeatView, comparison: Comparison) -> list[Effect]:
    """The largest first."""
    found = (
        effect
        for measure in (_contracts, _nils, _bags, _tricks)
        for effect in measure(view, comparison.after_better, comparison.after_chosen)
    )
    return sorted((effect for effect in found if effect.points > 0), key=lambda effect: -effect.points)


def overall(view: SeatView, comparison: Comparison) -> Effect | None:
    """The effect on the game, or on the score where the game is all but decided. None if neither would show."""
    better, chosen = comparison.after_better, comparison.after_chosen
    if comparison.win_probability_lost < _LEAST_CHANCE and comparison.points_lost >= 1:
        claim = f"{_own_words(view).its} margin on this hand averages {round(better.points):+} points"
        return Effect(None, comparison.cost, "more_points", claim, f"{round(chosen.points):+}", "gain points")
    if comparison.win_probability_lost <= _LEAST_SHOWN_CHANCE:
        return None
    decimals = 0 if comparison.win_probability_lost >= _LEAST_CHANCE else 2
    claim = f"your chance of winning the game is {better.win_probability:.{decimals}%}"
    return Effect(None, comparison.cost, "win_game", claim, f"{chosen.win_probability:.{decimals}%}", "win the game")


class _SideWords(NamedTuple):
    """How a sentence refers to a side."""

    name: str
    its: str
    verb_ending: str

    def does(self, verb: str) -> str:
        return f"{self.name} {verb}{self.verb_ending}"


def _own_words(view: SeatView) -> _SideWords:
    return _SideWords("your team", "your team's", "s") if _has_partner(view) else _SideWords("you", "your", "")


def _rivals(view: SeatView) -> list[tuple[int, _SideWords]]:
    rivals = view.table.sides.rivals(_own_side(view))
    if _has_partner(view):
        return [(rivals[0], _SideWords("the opponents", "the opponents'", ""))]
    return [(seat, _SideWords(SEAT_NAMES[seat], f"{SEAT_NAMES[seat]}'s", "s")) for seat in rivals]


def _own_side(view: SeatView) -> int:
    return view.table.sides.of(view.seat)


def _has_partner(view: SeatView) -> bool:
    return view.table.standing.rules.partners


def _share_of_a_rival(view: SeatView) -> float:
    """A side's lead is over the mean of its rivals, so this much of one rival's loss is its gain."""
    return 1 / len(_rivals(view))


def _in_deals(event: str, better: float, chosen: float) -> tuple[str, str]:
    return f"{event} in {better:.0%} of deals", f"{chosen:.0%}"


def _on_average(takes: str, things: str, better: float, chosen: float) -> tuple[str, str]:
    return f"{takes} {better:.1f} {things} on average", f"{chosen:.1f}"


def _contracts(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    ours = _own_side(view)
    points = better.contract_points[ours], chosen.contract_points[ours]
    made, gain = (better.contract_made[ours], chosen.contract_made[ours]), points[0] - points[1]
    if made[0] - made[1] >= _LEAST_CHANCE:
        event = "your team makes its contract" if _has_partner(view) else "you make your contract"
        if counted_tricks(view.table.bids[view.seat], 1, view.table.standing.rules.codes) or view.table.bidding:
            yield Effect("tricks", gain, "make_contract", *_in_deals(event, *made), "make your contract")
        else:
            aim = "help your partner make the contract, since your own tricks do not count"
            yield Effect("bags", gain, "make_contract", *_in_deals(event, *made), aim)
    elif view.table.bidding and gain >= 2:
        claim = f"your contract is made in {made[0]:.0%} of deals and averages {round(points[0])} points"
        yield Effect("tricks", gain, "bigger_contract", claim, str(round(points[1])), "score more for your tricks")

    for side, rival in _rivals(view):
        sets = 1 - better.contract_made[side], 1 - chosen.contract_made[side]
        if sets[0] - sets[1] >= _LEAST_CHANCE:
            gain = (chosen.contract_points[side] - better.contract_points[side]) * _share_of_a_rival(view)
            aim = f"make {rival.its} contract fail"
            yield Effect("tricks", gain, "set_opponents", *_in_deals(f"you set {rival.name}", *sets), aim)


def _nils(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    table, rules = view.table, view.table.standing.rules.codes
    for seat in (seat for seat in range(4) if table.bids[seat] == NIL):
        chances, who = (better.nil_made[seat], chosen.nil_made[seat]), SEAT_NAMES[seat]
        swing: float = nil_points(NIL, 0, seat in table.blind, rules) - nil_points(NIL, 1, seat in table.blind, rules)
        goal: Goal
        if seat == view.seat:
            goal, code, event, aim = "own_nil", "make_nil", "you make your Nil", "take no trick"
        elif seat in table.sides.partners(view.seat):
            goal, code, event = "partners_nil", "protect_nil", "your partner makes the Nil"
            aim = "keep your partner from taking a trick"
        else:
            goal, code, event, aim = "opposing_nil", "set_nil", f"{who}'s Nil fails", f"force a trick on {who}"
            chances, swing = (1 - chances[0], 1 - chances[1]), swing * _share_of_a_rival(view)
        if (gain := chances[0] - chances[1]) >= _LEAST_CHANCE:
            yield Effect(goal, swing * gain, code, *_in_deals(event, *chances), aim)


def _bags(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    rules = view.table.standing.rules
    net_cost = bag_cost(rules) - rules.bag_value
    ours = _own_side(view)
    for side, who in ((ours, _own_words(view)), *_rivals(view)):
        if side == ours:
            sign, share, code, aim = -1, 1.0, "fewer_bags", "avoid bags"
        else:
            sign, share, code, aim = 1, _share_of_a_rival(view), "give_bags", f"give {who.name} bags"
        chances, bags = (better.penalised[side], chosen.penalised[side]), (better.bags[side], chosen.bags[side])
        penalty_gain, bag_gain = sign * (chances[0] - chances[1]), sign * (bags[0] - bags[1])
        if penalty_gain >= _LEAST_CHANCE and penalty_gain * rules.bag_penalty >= bag_gain * net_cost:
            figures = _in_deals(f"{who.does('pay')} the bag penalty", *chances)
            yield Effect("bags", share * penalty_gain * rules.bag_penalty, code, *figures, aim)
        elif bag_gain >= _LEAST_AVERAGE:
            figures = _on_average(who.does("take"), "bags", *bags)
            yield Effect("bags", share * bag_gain * net_cost, code, *figures, aim)


def _tricks(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    """A trick is worth something in itself in a hand with no bids, and as the point for an overtrick."""
    seats = view.table.sides.seats[_own_side(view)]
    tricks = [sum(after.tricks[seat] for seat in seats) for after in (better, chosen)]
    if (gain := tricks[0] - tricks[1]) >= _LEAST_AVERAGE and not view.table.bidding:
        each = TRICK_VALUE if view.table.bids_itself else view.table.standing.rules.bag_value
        points = each * gain * (1 + _share_of_a_rival(view))
        figures = _on_average(_own_words(view).does("take"), "tricks", *tricks)
        yield Effect("tricks", points, "more_tricks", *figures, "take more tricks")
