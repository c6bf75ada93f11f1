"""The `spades` command. Each subcommand imports what it needs when it runs, so that --help is quick."""

from pathlib import Path
from typing import Any, BinaryIO

import click

from cli.apps import apps
from cli.arena import arena
from cli.flags import STORAGE, setting_flags, settings_from


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="spades-api")
def main() -> None:
    """A REST service for the card game Spades."""


main.add_command(apps)
main.add_command(arena)


@main.command()
@setting_flags("host", "port", *STORAGE, "apps", "api_processes", "workers", "search_workers", "batch_workers")
def serve(**flags: Any) -> None:
    """Run the API, the workers and, without a Redis URL, a private Redis."""
    settings = settings_from(flags)
    from cli.serve import run_service

    run_service(settings)


@main.command()
@setting_flags(*STORAGE, "apps", "workers", "search_workers", "batch_workers", "host", "metrics_port")
def worker(**flags: Any) -> None:
    """Run workers alone, to add a machine to a service."""
    settings = settings_from(flags)
    from cli.serve import run_workers

    run_workers(settings)


@main.command("export")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-")
@click.option("--reviews/--no-reviews", default=True, help="Whether to include each game's review.")
@setting_flags(*STORAGE)
def export_command(file: Path, reviews: bool, **flags: Any) -> None:
    """Write every stored game to FILE, or to standard output, as JSON Lines."""
    settings = settings_from(flags)
    from cli.backup import export_to

    export_to(file, settings, with_reviews=reviews)


@main.command("import")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--replace", is_flag=True, help="Overwrite a stored game with the file's, even if that loses moves.")
@setting_flags(*STORAGE)
def import_command(file: BinaryIO, replace: bool, **flags: Any) -> None:
    """Store the games that `spades export` wrote, from FILE or from standard input."""
    settings = settings_from(flags)
    from cli.backup import import_from

    import_from(file, settings, replace=replace)


@main.command()
@click.option("--repair", is_flag=True, help="Rebuild snapshots and indexes from sound logs.")
@setting_flags(*STORAGE)
def check(repair: bool, **flags: Any) -> None:
    """Find damaged games. Exits with 1 if any is left."""
    settings = settings_from(flags)
    from cli.upkeep import check_games

    check_games(settings, repair=repair)


@main.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@setting_flags(*STORAGE)
def delete(ids: tuple[str, ...], **flags: Any) -> None:
    """Remove games for good, damaged or not, with their reviews."""
    settings = settings_from(flags)
    from cli.upkeep import delete_games

    delete_games(ids, settings)


@main.command("adopt-archive")
@setting_flags(*STORAGE)
def adopt_archive_command(**flags: Any) -> None:
    """Tie Redis to another archive, after its own was lost or replaced. Stop the service first."""
    settings = settings_from(flags)
    from cli.upkeep import adopt_archive

    adopt_archive(settings)


@main.group()
def simulations() -> None:
    """List the unfinished simulations, or cancel them."""


@simulations.command("list")
@setting_flags(*STORAGE)
def list_simulations(**flags: Any) -> None:
    """Show each unfinished simulation: its id, caller, status, progress and size."""
    settings = settings_from(flags)
    from cli.simulations import show_unfinished
    from cli.storage import open_storage

    with open_storage(settings) as services:
        show_unfinished(services)


@simulations.command("cancel")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--caller", metavar="CALLER", help="Cancel all of one caller's, as `list` shows it.")
@click.option("--all", "everyones", is_flag=True, help="Cancel everyone's.")
@setting_flags(*STORAGE)
def cancel_simulations(ids: tuple[str, ...], caller: str | None, everyones: bool, **flags: Any) -> None:
    """Cancel simulations, even in the middle of a game."""
    if not (ids or caller or everyones):
        raise click.UsageError("Give the ids to cancel, --caller or --all.")
    settings = settings_from(flags)
    from cli.simulations import cancel
    from cli.storage import open_storage

    with open_storage(settings) as services:
        cancel(services, ids, caller, everyones)
