"""Matches Sharp with a part of its search against Sharp without it: `python -m benchmarks.search PART`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click
from rich.progress import track

from engine import arena
from engine.bots import DEFAULT_EFFORT, LEVELS, MAX_EFFORT, choose
from engine.bots.etiquette import candidates
from engine.bots.sharp import player
from engine.bots.sharp.deals import Weighing
from engine.bots.sharp.plans import SCREENED_TRICKS, TO_THE_END, Plan, plan_for
from engine.rules import PRESETS, Rules
from engine.state import Action
from engine.view import SeatView

Planner = Callable[[SeatView], Plan | None]  # None for the networks alone


def _only(stage: str, **changes: Any) -> Planner:
    def planner(view: SeatView) -> Plan | None:
        table = view.table
        cards = "early" if len(table.plays) < 4 * SCREENED_TRICKS else "late"
        searched = stage == (cards if table.phase == "playing" else table.phase)
        return plan_for(view)._replace(**changes) if searched else None

    return planner


def _with(**changes: Any) -> Planner:
    return lambda view: plan_for(view)._replace(**changes)


def _no_search(_view: SeatView) -> None:
    return None


_PARTS: dict[str, tuple[Planner, Planner]] = {
    "passes": (_only("passing"), _no_search),
    "early-cards": (_only("early"), _no_search),
    "late-cards": (_only("late"), _no_search),
    "guesses": (plan_for, _with(weighing=Weighing(guess_weight=0))),
    "evidence": (plan_for, _with(weighing=Weighing(evidence_weight=0))),
    "styles": (plan_for, _with(weighing=Weighing(reads_styles=False))),
    "critic": (_only("passing"), _only("passing", tricks_ahead=TO_THE_END)),
}


def _move(planner: Planner, effort: int, view: SeatView) -> Action:
    plan = planner(view)
    move, _ = player.rank(view, candidates(view), 0, effort if plan else 0, plan)[0]
    return view.table.action_for(move)


@click.command(help=__doc__)
@click.argument("part", type=click.Choice(list(_PARTS)))
@click.option("--against", type=click.Choice(LEVELS), help="Both play this level, and their leads are compared.")
@click.option("--deals", type=click.IntRange(2), default=500, show_default=True)
@click.option("--effort", type=click.IntRange(1, MAX_EFFORT), default=DEFAULT_EFFORT, show_default=True)
@click.option("--preset", type=click.Choice(list(PRESETS)), default="classic", show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(part: str, against: str | None, deals: int, effort: int, preset: str, seed: int) -> None:
    rules = Rules(**PRESETS[preset], nil_pass=2 if part in ("passes", "critic") else 0)
    teams = [(each, each) for each in (partial(_move, planner, effort) for planner in _PARTS[part])]
    player.warm()

    def match(*pair: arena.Team) -> list[arena.Tallies]:
        numbers = track(range(deals), "Deals", transient=True)
        return [arena.play_duplicate(pair, rules, seed, number, whole_game=False) for number in numbers]

    if against:
        results, baseline = (match(team, [partial(choose, level=against)] * 2) for team in teams)
        lead, error = arena.gain_per_hand(results, baseline, rules)
        with_it, without_it = (arena.add_by_team(each)[0].ms_per_choice for each in (results, baseline))
    else:
        results = match(*teams)
        lead, error = arena.lead_per_hand(results, rules)
        with_it, without_it = (tally.ms_per_choice for tally in arena.add_by_team(results))
    click.echo(
        f"{part} at effort {effort}: {lead:+.1f} ± {error:.1f} points a hand over {deals} deals; "
        f"{with_it:.1f} ms a choice with it, {without_it:.1f} without"
    )


if __name__ == "__main__":
    main()
