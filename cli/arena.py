"""`spades arena`: its flags. The match itself is imported when it runs, so that --help is quick."""

from collections.abc import Callable
from typing import Any

import click

from engine.rules import PRESETS

_DEFAULT_DEALS = 1000


def _option(flag: str, *names: str, **how: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    variable = "SPADES_ARENA_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, *names, envvar=variable, show_envvar=True, show_default=True, **how)


@click.command()
@click.argument("a")
@click.argument("b")
@_option("--deals", type=click.IntRange(2, 1_000_000), metavar="N", help="Single deals to play; 1000 without --games.")
@_option(
    "--games", type=click.IntRange(2, 1_000_000), metavar="N", help="Whole games to play instead, each from every side."
)
@_option("--seed", type=int, default=0, metavar="N", help="Chooses the cards.")
@_option(
    "--preset",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    default="classic",
    help="The rules to start from.",
)
@_option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule, as in nil_value=50. Repeatable.")
@_option("--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Processes to play in.")
@_option("--api-key", metavar="KEY", help="Sent as X-API-Key to players that are servers.")
@_option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    a: str,
    b: str,
    deals: int | None,
    games: int | None,
    seed: int,
    preset: str,
    rules: tuple[str, ...],
    jobs: int,
    api_key: str | None,
    as_json: bool,
) -> None:
    """Play a duplicate match between teams A and B: every deal twice, with the teams changing sides.

    Without partners, every deal is played four times: A takes each seat in turn, against three of B.

    \b
    A team is one player in both seats, or two joined by +. A player is:
      casual, regular, sharp    a level
      sharp:0                   a level with an effort
      my_bot:choose             your own function, from a module in this folder or an installed one
      http://host:8000          any server with /v1/bot-move, at its default level
      sharp@http://host:8000    a level on such a server
    """
    if deals and games:
        # One may come from a variable, and a flag wins over that.
        source = click.get_current_context().get_parameter_source
        if source("deals") == source("games"):
            raise click.UsageError("Give --deals or --games, not both.")
        if source("deals") == click.core.ParameterSource.COMMANDLINE:
            games = None
    from cli.arena_match import Match, read_rules, report, run
    from cli.arena_players import read_team

    house_rules = read_rules(rules, preset)
    teams = read_team(a, api_key, partners=house_rules.partners), read_team(b, api_key, partners=house_rules.partners)
    match = Match(teams, house_rules, seed, games or deals or _DEFAULT_DEALS, whole_games=bool(games))
    report(match, run(match, jobs), as_json=as_json)
