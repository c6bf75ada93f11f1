"""`spades apps`: edits the file of the apps that may use the service."""

from pathlib import Path

import click

from services.runtime.settings import BadSetting


@click.group()
def apps() -> None:
    """Manage the backends that have keys, players and webhooks of their own."""


@apps.command()
@click.argument("name")
@click.option(
    "--apps",
    "path",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="SPADES_APPS",
    default="apps.toml",
    help="The file to add to, or to make.  [SPADES_APPS; default: apps.toml]",
)
@click.option("--webhook-url", metavar="URL", help="Where to announce turns and the ends of games.")
def add(name: str, path: Path, webhook_url: str | None) -> None:
    """Add the app NAME, with a fresh key and webhook secret."""
    from services.apps.adding import add_app

    try:
        app = add_app(path.expanduser(), name, webhook_url)
    except BadSetting as error:
        raise click.UsageError(str(error)) from None
    click.echo(f"Added {name} to {path}. Start the service, or restart it, with --apps {path}.", err=True)
    click.echo(f"SPADES_APP_KEY={app.keys[0]}\nSPADES_WEBHOOK_SECRET={app.webhook_secrets[0]}")
