"""Measures the service, each figure beside a baseline from the same run. With no NAMES, measures everything."""

import os
import platform
import time

import click

from benchmarks import archive, capacity, fairness, footprint, hosted, listing, ranking, soak, stateless
from benchmarks.bench import Bench, Row

MEASURES = {
    "throughput": stateless.throughput,
    "round-trip": stateless.round_trip,
    "cpu-cost": stateless.cpu_cost,
    "turn": hosted.turn,
    "turn-cost": capacity.turn_cost,
    "tables": capacity.most_tables,
    "long-game": hosted.long_game,
    "many-games": hosted.many_games,
    "app-listing": listing.listing,
    "archive-size": archive.size,
    "archive-replay": archive.replay,
    "archive-history": archive.history,
    "archiving": archive.archiving,
    "quick-play": ranking.quick_play,
    "pairing": ranking.pairing,
    "leaderboard": ranking.leaderboard,
    "rating-quality": ranking.rating_quality,
    "streams": stateless.streams,
    "searches": stateless.searches,
    "fair-tables": fairness.sharp_tables,
    "fair-searches": fairness.search_line,
    "fair-long-requests": fairness.long_requests,
    "fair-batches": fairness.batches,
    "soak": soak.soak,
    "memory": hosted.memory,
    "idle-memory": footprint.idle_memory,
}


def _figure(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"


def _line(row: Row) -> str:
    times = "" if row.baseline is None else "x"
    beside = (
        "" if row.baseline is None else f"{row.judged:5.2f}x {row.baseline_name} ({_figure(row.baseline, row.unit)})"
    )
    bounds = [
        f"{sign} {bound}{times}" for sign, bound in ((">=", row.at_least), ("<=", row.at_most)) if bound is not None
    ]
    verdict = f"{'ok    ' if row.holds else 'MISSED'} {bounds[0]}" if bounds else ""
    return f"{row.measure:64}{_figure(row.value, row.unit):14}{beside:42}{verdict}".rstrip()


@click.command(help=f"{__doc__}\n\nNAMES: {', '.join(MEASURES)}")
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)), metavar="[NAMES]...")
@click.option("--scale", type=click.FloatRange(0.01, 10), default=1.0, help="Multiplies durations and sample sizes.")
def main(names: tuple[str, ...], scale: float) -> None:
    click.echo(f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}")
    missed, start = 0, time.monotonic()
    for name in names or MEASURES:
        with Bench(scale) as bench:
            for row in MEASURES[name](bench):
                click.echo(_line(row))
                missed += not row.holds
    click.echo(f"That took {time.monotonic() - start:.0f} s.")
    if missed:
        raise click.ClickException(f"Targets missed: {missed}.")


if __name__ == "__main__":
    main()
