"""The measured effects in which the better move does better, each as a sentence."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.arena import bag_cost
from engine.bots.decision import Reason
from engine.cards import PRINTED_NAMES, SEAT_NAMES, partner_of, team_of
from engine.coach.averages import Averages
from engine.coach.comparison import Comparison
from engine.legality import NIL
from engine.scoring import TRICK_VALUE, nil_points
from engine.state import Action, Bid, Look
from engine.view import SeatView

Goal = Literal["tricks", "own_nil", "partners_nil", "opposing_nil", "bags"]

# Smaller differences are not worth a sentence.
_LEAST_CHANCE, _LEAST_AVERAGE = 0.02, 0.15
_LEAST_SHOWN_CHANCE = 0.0001


class Effect(NamedTuple):
    goal: Goal | None
    points: float  # roughly what it is worth, to rank it among the others
    code: str
    claim: str  # of the better move, with its figure
    against: str  # the chosen move's figure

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


def overall(comparison: Comparison) -> Effect | None:
    """The effect on the game, or on the score where the game is all but decided. None if neither would show."""
    better, chosen = comparison.after_better, comparison.after_chosen
    if comparison.win_probability_lost < _LEAST_CHANCE and comparison.points_lost >= 1:
        claim = f"your team's margin on this hand averages {round(better.points):+} points"
        return Effect(None, comparison.cost, "more_points", claim, f"{round(chosen.points):+}")
    if comparison.win_probability_lost <= _LEAST_SHOWN_CHANCE:
        return None
    decimals = 0 if comparison.win_probability_lost >= _LEAST_CHANCE else 2
    claim = f"your chance of winning the game is {better.win_probability:.{decimals}%}"
    return Effect(None, comparison.cost, "win_game", claim, f"{chosen.win_probability:.{decimals}%}")


def _in_deals(event: str, better: float, chosen: float) -> tuple[str, str]:
    return f"{event} in {better:.0%} of deals", f"{chosen:.0%}"


def _on_average(takes: str, things: str, better: float, chosen: float) -> tuple[str, str]:
    return f"{takes} {better:.1f} {things} on average", f"{chosen:.1f}"


def _contracts(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    ours, theirs = team_of(view.seat), 1 - team_of(view.seat)
    points = better.contract_points[ours], chosen.contract_points[ours]
    made, gain = (better.contract_made[ours], chosen.contract_made[ours]), points[0] - points[1]
    if made[0] - made[1] >= _LEAST_CHANCE:
        yield Effect("tricks", gain, "make_contract", *_in_deals("your team makes its contract", *made))
    elif view.table.bidding and gain >= 2:
        claim = f"your contract is made in {made[0]:.0%} of deals and averages {round(points[0])} points"
        yield Effect("tricks", gain, "bigger_contract", claim, str(round(points[1])))

    sets = 1 - better.contract_made[theirs], 1 - chosen.contract_made[theirs]
    if sets[0] - sets[1] >= _LEAST_CHANCE:
        gain = chosen.contract_points[theirs] - better.contract_points[theirs]
        yield Effect("tricks", gain, "set_opponents", *_in_deals("you set the opponents", *sets))


def _nils(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    table, rules = view.table, view.table.standing.rules.codes
    for seat in (seat for seat in range(4) if table.bids[seat] == NIL):
        chances = better.nil_made[seat], chosen.nil_made[seat]
        goal: Goal
        if seat == view.seat:
            goal, code, event = "own_nil", "make_nil", "you make your Nil"
        elif seat == partner_of(view.seat):
            goal, code, event = "partners_nil", "protect_nil", "your partner makes the Nil"
        else:
            goal, code, event = "opposing_nil", "set_nil", f"{SEAT_NAMES[seat]}'s Nil fails"
            chances = 1 - chances[0], 1 - chances[1]
        if (gain := chances[0] - chances[1]) >= _LEAST_CHANCE:
            swing = nil_points(NIL, 0, seat in table.blind, rules) - nil_points(NIL, 1, seat in table.blind, rules)
            yield Effect(goal, swing * gain, code, *_in_deals(event, *chances))


def _bags(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    rules = view.table.standing.rules
    net_cost = bag_cost(rules) - rules.bag_value
    for team, sign, code, takes, pays in (
        (team_of(view.seat), -1, "fewer_bags", "your team takes", "your team pays"),
        (1 - team_of(view.seat), 1, "give_bags", "the opponents take", "the opponents pay"),
    ):
        chances, bags = (better.penalised[team], chosen.penalised[team]), (better.bags[team], chosen.bags[team])
        penalty_gain, bag_gain = sign * (chances[0] - chances[1]), sign * (bags[0] - bags[1])
        if penalty_gain >= _LEAST_CHANCE and penalty_gain * rules.bag_penalty >= bag_gain * net_cost:
            yield Effect(
                "bags", penalty_gain * rules.bag_penalty, code, *_in_deals(f"{pays} the bag penalty", *chances)
            )
        elif bag_gain >= _LEAST_AVERAGE:
            yield Effect("bags", bag_gain * net_cost, code, *_on_average(takes, "bags", *bags))


def _tricks(view: SeatView, better: Averages, chosen: Averages) -> Iterator[Effect]:
    """For where a trick is worth something in itself: in a hand with no bids, or as a point for an overtrick."""
    tricks = [after.tricks[view.seat] + after.tricks[partner_of(view.seat)] for after in (better, chosen)]
    if (gain := tricks[0] - tricks[1]) >= _LEAST_AVERAGE and not view.table.bidding:
        each = TRICK_VALUE if view.table.bids_itself else view.table.standing.rules.bag_value
        yield Effect("tricks", 2 * each * gain, "more_tricks", *_on_average("your team takes", "tricks", *tricks))
