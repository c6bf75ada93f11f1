"""Checks Sharp's choices against a long search, and lists the worst: `python -m benchmarks.blunders`."""

import random
from typing import NamedTuple

import click
import numpy as np
from rich.progress import track

from benchmarks.odd_positions import KINDS, long_search, sample_positions
from engine import bots
from engine.bots.sharp import player
from engine.cards import PRINTED_NAMES, SEATS, card_names
from engine.rules import Rules
from engine.state import Action, Pass, Play, move_number
from engine.view import SeatView

_POSITIONS_PER_HAND = 4
_DEALS_TO_FIND, _DEALS_TO_CONFIRM = 200, 1000
_BLUNDER = 25  # points, beyond two standard errors


class _Finding(NamedTuple):
    cost: float
    error: float
    kind: str
    view: SeatView
    chosen: Action
    better: Action


def _checked(kind: str, view: SeatView, effort: int) -> _Finding:
    """The long search plays every legal move to the end of the hand. Fresh deals then price the best that it found."""
    chosen = bots.choose(view, "sharp", effort=effort)
    moves = np.array([move_number(chosen), *(move for move, _ in player.rank(view, view.legal, 0, 0))])
    search = long_search(view)
    weights, _, worths = search.sample(moves, _DEALS_TO_FIND)
    best = int((worths @ weights).argmax())
    if np.allclose(worths[best], worths[0]):
        return _Finding(0, 0, kind, view, chosen, chosen)
    (_, cost), (_, error) = search.sample(moves[[0, best]], _DEALS_TO_CONFIRM).gains_over(0)
    return _Finding(cost, error, kind, view, chosen, view.table.action_for(int(moves[best])))


def _described(finding: _Finding) -> str:
    view, table = finding.view, finding.view.table
    chosen, better = (
        PRINTED_NAMES[action.card] if isinstance(action, Pass | Play) else action
        for action in (finding.chosen, finding.better)
    )
    rules = {name: value for name, value in table.standing.rules.by_name().items() if value != getattr(Rules(), name)}
    return (
        f"{finding.cost:.0f} ± {finding.error:.0f} points ({finding.kind}): {chosen} for {better}. "
        f"{SEATS[view.seat]} holds {' '.join(card_names(view.hand))}; dealer {SEATS[table.dealer]}, rules {rules}, "
        f"scores {table.standing.scores}, bags {table.standing.bags}, bids from North {table.bids}, "
        f"plays {' '.join(PRINTED_NAMES[card] for card in table.plays)}"
    )


@click.command(help=__doc__)
@click.option("--positions", type=click.IntRange(16), default=4000, show_default=True)
@click.option("--effort", type=click.IntRange(0, bots.MAX_EFFORT), default=bots.DEFAULT_EFFORT, show_default=True)
@click.option("--worst", type=click.IntRange(0), default=10, show_default=True, help="How many to list.")
@click.option("--seed", default=1, show_default=True)
def main(positions: int, effort: int, worst: int, seed: int) -> None:
    drawn = sample_positions(positions // _POSITIONS_PER_HAND, _POSITIONS_PER_HAND, random.Random(seed))
    views = track(drawn, "Positions", positions, transient=True)
    findings = sorted((_checked(kind, view, effort) for kind, view in views), key=lambda each: -each.cost)
    for kind in KINDS:
        costs, errors = np.array([each[:2] for each in findings if each.kind == kind]).T
        click.echo(
            f"{kind}: {len(costs)} positions, mean cost {costs.mean():.2f} ± {costs.std() / len(costs) ** 0.5:.2f}, "
            f"{(costs - 2 * errors > _BLUNDER).sum()} surely over {_BLUNDER} points"
        )
    for finding in findings[:worst]:
        click.echo(_described(finding))


if __name__ == "__main__":
    main()
