"""`spades check`, `spades delete` and `spades adopt-archive`."""

from collections.abc import Sequence

import click

from cli.private_redis import answers
from cli.storage import count_games, open_storage
from services.archiving.erased_bytes import rewrite_if_needed
from services.archiving.writing import catch_up
from services.hosting.deleting import delete_for_the_operator
from services.replays.checking import Check
from services.runtime.settings import Settings

_WHEN_REPAIRABLE = "`spades check --repair` rebuilds snapshots and indexes."
_OTHERWISE = "A game with a damaged log needs `spades import` from a backup, or `spades delete`."


def check_games(settings: Settings, *, repair: bool) -> None:
    repaired, left, advice = 0, 0, {}
    with open_storage(settings) as services:
        check = Check(services, repair=repair)
        for finding in check:
            click.echo(f"{finding.subject}: {finding.damage} {finding.repair or ''}".rstrip())
            if finding.repair:
                repaired += 1
            else:
                left += 1
                advice[finding.repairable] = _WHEN_REPAIRABLE if finding.repairable else _OTHERWISE
    tally = f"{repaired} repaired, {left} still damaged" if repair else f"{left} damaged"
    summary = f"Checked {count_games(check.games)}: {tally if repaired or left else 'nothing is damaged'}."
    if left:
        raise click.ClickException(" ".join([summary, *advice.values()]))
    click.echo(summary)


def delete_games(ids: Sequence[str], settings: Settings) -> None:
    wanted = dict.fromkeys(ids)
    no_archiver_is_running = settings.redis_url is None and not answers(settings.store_url)
    with open_storage(settings) as services:
        catch_up(services, list(wanted))  # a rated game that has only just ended must change its ratings first
        missing = [game_id for game_id in wanted if not delete_for_the_operator(services, game_id)]
        catch_up(services, list(wanted))
        if no_archiver_is_running:
            rewrite_if_needed(services)
    summary = f"Deleted {count_games(len(wanted) - len(missing))}."
    if missing:
        raise click.ClickException(f"{summary} No game has the id {', '.join(map(repr, missing))}.")
    click.echo(summary)


def adopt_archive(settings: Settings) -> None:
    with open_storage(settings, any_archive=True) as services:
        services.archive.adopt()
    which = "keeps its games in this archive" if settings.archive_url else "has no archive"
    click.echo(f"This Redis now {which}. Games that are only in an earlier archive come back with `spades import`.")
