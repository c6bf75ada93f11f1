"""Matches Sharp with a part of its search against Sharp without it: `python -m benchmarks.search PART`."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import click
from rich.progress import track

from engine import arena
from engine.bots import DEFAULT_EFFORT, MAX_EFFORT
from engine.bots.sharp import player
from engine.bots.sharp.player import Plan, plan_for
from engine.bots.sharp.search import Method
from engine.rules import DEFAULT_RULES, Rules
from engine.state import Action, Bid, Play
from engine.view import SeatView

Planner = Callable[[SeatView], Plan]


def _no_search(view: SeatView) -> Plan:
    return plan_for(view)._replace(reach=0)


def _only_bids(view: SeatView) -> Plan:
    return plan_for(view)._replace(reach=12) if view.table.bidding else _no_search(view)


def _only_early_cards(view: SeatView) -> Plan:
    plan = plan_for(view)
    return _no_search(view) if view.table.bidding or plan.reach else plan._replace(reach=5)


def _bidder_as_trained(view: SeatView) -> Plan:
    return _no_search(view)._replace(extrapolate_nil=False)


def _with(**changes: Any) -> Planner:
    return lambda view: plan_for(view)._replace(method=Method(**changes))


class _Part(NamedTuple):
    with_it: Planner
    without_it: Planner
    rules: Rules = DEFAULT_RULES


_PARTS = {
    "late-cards": _Part(plan_for, _no_search),
    "guesses": _Part(plan_for, _with(guess_weight=0)),
    "evidence": _Part(plan_for, _with(evidence_weight=0)),
    "critic": _Part(plan_for, _with(tricks_ahead=13)),
    "early-cards": _Part(_only_early_cards, _no_search),
    "bids": _Part(_only_bids, _no_search),
    "nil-at-25": _Part(_no_search, _bidder_as_trained, Rules(nil_value=25)),
    "nil-at-5": _Part(_no_search, _bidder_as_trained, Rules(nil_value=5)),
}


def _move(planner: Planner, effort: int, view: SeatView) -> Action:
    move, _ = player.rank(view, 0, effort, planner(view))[0]
    return Bid(move) if view.table.bidding else Play(move)


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(list(_PARTS)))
@click.option("--deals", type=click.IntRange(2), default=500, show_default=True)
@click.option("--effort", type=click.IntRange(1, MAX_EFFORT), default=DEFAULT_EFFORT, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(part: str, deals: int, effort: int, seed: int) -> None:
    *planners, rules = _PARTS[part]
    teams = [(each, each) for each in (partial(_move, planner, effort) for planner in planners)]
    player.warm()
    results = [
        arena.play_duplicate(teams, rules, seed, number, whole_game=False)
        for number in track(range(deals), "Deals", transient=True)
    ]
    lead, error = arena.lead_per_hand(results, rules)
    with_it, without_it = (tally.ms_per_choice for tally in arena.add_by_team(results))
    click.echo(
        f"{part} at effort {effort}: {lead:+.1f} ± {error:.1f} points a hand over {deals} deals; "
        f"{with_it:.1f} ms a choice with it, {without_it:.1f} without"
    )


if __name__ == "__main__":
    main()
