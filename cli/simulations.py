"""`spades simulations`: what the batch workers have yet to finish, and a way to stop it."""

from collections.abc import Sequence

import click

from schemas.base import Json
from services.analysis import simulations
from services.errors import NotFound
from services.runtime.wiring import Services


def show_unfinished(services: Services) -> None:
    """One line for each on standard output, with tabs between its fields."""
    found = simulations.unfinished(services)
    for each in found:
        click.echo(_line(each))
    if not found:
        click.echo("No simulation is unfinished.", err=True)


def cancel(services: Services, ids: Sequence[str], caller: str | None, everyones: bool) -> None:
    theirs = [each["id"] for each in simulations.unfinished(services) if everyones or each["caller"] == caller]
    unknown = []
    for simulation_id in dict.fromkeys([*ids, *theirs]):
        try:
            click.echo(f"{simulation_id}\t{simulations.cancel(services, simulation_id)['status']}")
        except NotFound:
            unknown.append(repr(simulation_id))
    if unknown:
        raise click.ClickException(f"No simulation has the id {', '.join(unknown)}.")
    if not ids and not theirs:
        click.echo("There was nothing to cancel.", err=True)


def _line(simulation: Json) -> str:
    caller = simulation["caller"].encode("unicode_escape").decode() or "-"  # behind a proxy, a header names it
    order = f"{simulation['games']} games, {' against '.join(simulation['teams'].values())}"
    return "\t".join([simulation["id"], caller, simulation["status"], f"{simulation['progress']:.0%}", order])
