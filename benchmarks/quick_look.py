"""Prices the early cards in which Sharp's search overrules its network: `python -m benchmarks.quick_look`."""

import random

import click
import numpy as np
from rich.progress import track

from benchmarks.odd_positions import long_search, sample_positions
from engine import bots
from engine.bots.sharp.plans import plan_for
from engine.state import move_number
from engine.view import SeatView

_POSITIONS_PER_HAND = 20
_DEALS = 600


def _gain(view: SeatView) -> float:
    """Of the searched card over the network's, in fresh deals that are played to the end."""
    cards = [move_number(bots.choose(view, "sharp", effort=effort)) for effort in (0, bots.DEFAULT_EFFORT)]
    if cards[0] == cards[1]:
        return 0
    (_, gain), _ = long_search(view).sample(np.array(cards), _DEALS).gains_over(0)
    return float(gain)


@click.command(help=__doc__)
@click.option("--hands", type=click.IntRange(4), default=800, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(hands: int, seed: int) -> None:
    drawn = sample_positions(hands, _POSITIONS_PER_HAND, random.Random(seed))
    views = track(drawn, "Positions", hands * _POSITIONS_PER_HAND, transient=True)
    gains = np.array([_gain(view) for _, view in views if plan_for(view).screened])
    mean, error = 100 * gains.mean(), 100 * gains.std() / len(gains) ** 0.5
    click.echo(
        f"The search changed {np.count_nonzero(gains)} of {len(gains):,} cards, by {gains.min():+.0f} to "
        f"{gains.max():+.0f} points. It gains {mean:+.1f} ± {error:.1f} in 100 cards."
    )


if __name__ == "__main__":
    main()
