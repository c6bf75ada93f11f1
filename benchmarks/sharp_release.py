"""Matches Sharp against the last release's, and compares their CPU time: `python -m benchmarks.sharp_release`."""

import json
import subprocess
import sys
import time

import click
import numpy as np
from rich.progress import track

from engine import arena, bots
from engine.cards import members
from engine.legality import NO_BID
from engine.rules import DEFAULT_RULES
from engine.state import Action
from engine.view import SeatView
from tests.support.release import release_folder

# Runs in the release's folder: a position a line in, and a move and its CPU time a line out.
_ANSWER_POSITIONS = """
import json, sys, time
from engine import bots
from engine.position import build_state
from engine.scoring import Standing
from engine.view import movers_view

bots.warm()
for line in sys.stdin:
    scores, bags, number, dealer, seat, hand, bids, plays = json.loads(line)
    standing = Standing(scores=tuple(scores), bags=tuple(bags), hand_number=number)
    view = movers_view(build_state(standing, dealer, {seat: hand}, dict(bids), plays))
    started = time.process_time()
    action = bots.choose(view, "sharp")
    print(action.bid if view.table.bidding else action.card, time.process_time() - started, flush=True)
"""


class _Sharp:
    """Keeps the CPU seconds of each move that had more than one legal option."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def __call__(self, view: SeatView) -> Action:
        action, seconds = self.choose(view)
        if view.legal.bit_count() > 1:
            self.seconds.append(seconds)
        return action

    def choose(self, view: SeatView) -> tuple[Action, float]:
        started = time.process_time()
        return bots.choose(view, "sharp"), time.process_time() - started


class _ReleasedSharp(_Sharp):
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        super().__init__()
        assert process.stdin and process.stdout
        self._questions, self._answers = process.stdin, process.stdout

    def choose(self, view: SeatView) -> tuple[Action, float]:
        table = view.table
        bids = [(seat, bid) for seat, bid in enumerate(table.bids) if bid != NO_BID]
        position = [*table.standing[1:], table.dealer, view.seat, members(view.hand), bids, table.plays]
        print(json.dumps(position), file=self._questions, flush=True)
        move, seconds = self._answers.readline().split()
        return table.action_for(int(move)), float(seconds)


@click.command(help=__doc__)
@click.option("--deals", type=click.IntRange(2), default=1500, show_default=True)
@click.option("--games", is_flag=True, help="Play each deal on to the end of its game.")
@click.option("--seed", default=1, show_default=True)
def main(deals: int, games: bool, seed: int) -> None:
    bots.warm()
    command, pipe = [sys.executable, "-c", _ANSWER_POSITIONS], subprocess.PIPE
    with subprocess.Popen(command, cwd=release_folder(), stdin=pipe, stdout=pipe, text=True) as process:
        players = _Sharp(), _ReleasedSharp(process)
        results = [
            arena.play_duplicate([(each, each) for each in players], DEFAULT_RULES, seed, number, whole_game=games)
            for number in track(range(deals), "Deals", transient=True)
        ]
    if games:
        click.echo("Won {:.1%} ± {:.1%} of {} games".format(*arena.win_share(results), 2 * deals))
    else:
        click.echo(
            "{:+.1f} ± {:.1f} points a hand over {} deals".format(*arena.lead_per_hand(results, DEFAULT_RULES), deals)
        )
    for name, measure in (("mean", np.mean), ("p99", lambda seconds: np.percentile(seconds, 99))):
        ours, theirs = (1000 * measure(each.seconds) for each in players)
        click.echo(f"CPU time for a choice, {name}: {ours:.1f} ms against {theirs:.1f}, or {ours / theirs:.0%}")


if __name__ == "__main__":
    main()
