"""Runs an arena match, in one process or several, and prints its result."""

import json
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from multiprocessing import get_context
from typing import NamedTuple

import click
from marshmallow import ValidationError
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from cli.arena_players import Entrant
from engine import arena, bots
from engine.notation import quoted
from engine.rules import Rules
from schemas.base import Json, faults
from schemas.rules import HouseRules, rules_json

# Work is handed out this many deals or games at a time, so that a long match holds few of them in its queue.
_BATCH = 2000
_ROWS = {
    "points_per_hand": ("Points a hand", ".1f"),
    "contract_made_rate": ("Contracts made", ".1%"),
    "nil_bid_rate": ("Nils bid", ".1%"),
    "nil_made_rate": ("Nils made", ".1%"),
    "bags_per_hand": ("Bags a hand", ".2f"),
    "ms_per_choice": ("ms a choice", ".3f"),
}


class Match(NamedTuple):
    teams: tuple[tuple[Entrant, Entrant], tuple[Entrant, Entrant]]
    rules: Rules
    seed: int
    size: int
    whole_games: bool


def read_rules(settings: Iterable[str], preset: str = "classic") -> Rules:
    options: Json = {"preset": preset}
    for setting in " ".join(settings).replace(",", " ").split():
        name, equals, value = setting.lower().partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(setting)} is not NAME=VALUE, as in nil_value=50.", param_hint="--rule")
        try:
            parsed = json.loads("null" if value == "none" else value)
        except (ValueError, RecursionError):
            parsed = value
        options[name.replace("-", "_")] = parsed
    try:
        return HouseRules().read(options)
    except ValidationError as error:
        causes = " ".join(f"{name}: {message}" for name, message in faults(error.messages))
        raise click.BadParameter(causes, param_hint="--rule") from None


def run(match: Match, jobs: int) -> list[arena.Tallies]:
    console = Console(stderr=True)
    results = map(partial(_play, match), range(match.size)) if jobs == 1 else _in_processes(match, jobs)
    label = "Games" if match.whole_games else "Deals"
    return list(track(results, label, match.size, console=console, transient=True, disable=not console.is_terminal))


def _in_processes(match: Match, jobs: int) -> Iterator[arena.Tallies]:
    # Ctrl-C reaches every process of the group, and only this one should answer it.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        for start in range(0, match.size, _BATCH):
            yield from pool.map(partial(_play, match), range(start, min(start + _BATCH, match.size)))
    except BrokenProcessPool:
        raise click.ClickException("One of the match's processes died. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


_started = cache(Entrant.start)


def _play(match: Match, number: int) -> arena.Tallies:
    teams = [(_started(first), _started(second)) for first, second in match.teams]
    return arena.play_duplicate(teams, match.rules, match.seed, number, whole_game=match.whole_games)


def report(match: Match, results: list[arena.Tallies], *, as_json: bool) -> None:
    a, b = map(_team_json, match.teams, arena.add_by_team(results))
    if match.whole_games:
        mean, error = arena.win_share(results)
        games = len(match.rules.sides.names) * match.size
        verdict: Json = {"games": games, "win_rate": mean}
        sentence = f"{a['name']} wins {mean:.1%} ± {100 * error:.1f} of {games} games."
    else:
        mean, error = arena.lead_per_hand(results, match.rules)
        cost = arena.bag_cost(match.rules)
        verdict = {"deals": match.size, "bag_cost": cost, "lead": mean}
        sentence = (
            f"{a['name']} {'trails' if mean < 0 else 'leads'} by {abs(mean):.1f} ± {error:.1f} points a hand "
            f"over {match.size} deals, a bag costing {cost:.3g}."
        )
    if as_json:
        setup = {"seed": match.seed, "rules": rules_json(match.rules)}
        click.echo(json.dumps({**verdict, "standard_error": error, "a": a, "b": b, **setup}, indent=2))
        return

    table = Table("", box=None, pad_edge=False)
    for team in (a, b):
        table.add_column(Text(team["name"]), justify="right", overflow="fold")
    for key, (label, style) in _ROWS.items():
        table.add_row(label, *("-" if team[key] is None else format(team[key], style) for team in (a, b)))
    Console().print(table)
    click.echo(f"\n{sentence}")


def _team_json(team: tuple[Entrant, Entrant], tally: arena.Tally) -> Json:
    return {
        "name": "+".join(map(str, dict.fromkeys(team))),
        "versions": {each.level: bots.version(each.level) for each in team if each.level and not each.url},
        "hands": tally.hands,
        **tally.rates(),
        "ms_per_choice": tally.ms_per_choice,
    }
