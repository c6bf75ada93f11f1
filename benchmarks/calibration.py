"""Sets the probabilities of /v1/evaluate against what then happened: `python -m benchmarks.calibration`."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

import click
import numpy as np
from rich.progress import track

from engine import bots
from engine.cards import partner_of, team_of
from engine.coach.evaluation import ActionValue, evaluate
from engine.dealing import deal, deal_next
from engine.legality import NO_BID
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing, counted_tricks
from engine.state import Action, State
from engine.view import movers_view

KINDS = ("Contract", "Nil", "Winning")
_NEWTON_STEPS = 10
_FEWEST_TO_FIT = 1000


class Turn(NamedTuple):
    before: State
    action: Action
    finished: State  # the same hand
    seconds: float  # of CPU, spent on the choice


class Prediction(NamedTuple):
    game: int
    kind: str
    chance: float
    outcome: float


def play_game(rules: Rules, levels: Sequence[str], seed: int, number: int) -> list[Turn]:
    """`levels` is by team."""
    cards, turns = f"calibration/{seed}/{number}", []
    state: State | None = deal(Standing(rules), number % 4, cards)
    while state:
        moves = []
        while state.turn is not None:
            started = time.process_time()
            action = bots.choose(movers_view(state), levels[team_of(state.turn)])
            moves.append((state, action, time.process_time() - started))
            state = apply(state, action)
        turns += [Turn(before, action, state, seconds) for before, action, seconds in moves]
        state = deal_next(state, cards)
    return turns


def predictions(game: int, turn: Turn, value: ActionValue, winner: int | None) -> Iterator[Prediction]:
    """Leaves out a contract or a Nil that is already made or lost, which would flatter the figures."""
    after, finished, team = apply(turn.before, turn.action), turn.finished, team_of(turn.before.turn or 0)
    yield Prediction(game, "Winning", value.win_probability, 0.5 if winner is None else winner == team)
    for seat, chance in value.nil_probability.items():
        if not after.tricks_won[seat]:
            yield Prediction(game, "Nil", chance, not finished.tricks_won[seat])
    for side, chance in enumerate(value.contract_probability):
        if NO_BID not in finished.bids and (after.bidding or 0 < _needed(after, side) <= 13 - sum(after.tricks_won)):
            yield Prediction(game, "Contract", chance, _needed(finished, side) <= 0)


def _needed(state: State, team: int) -> int:
    bids, won, rules = state.bids, state.tricks_won, state.standing.rules.codes
    return sum(bids[seat] - counted_tricks(bids[seat], won[seat], rules) for seat in (team, partner_of(team)))


def cell(found: Sequence[Prediction]) -> str:
    """The error is taken over games, since a game's positions share their outcomes."""
    if not found:
        return ""
    said = sum(each.chance for each in found) / len(found)
    happened = sum(each.outcome for each in found) / len(found)
    # Where all came out one way, the misses alone would claim no error, so the stated chance sets a floor.
    misses: dict[int, float] = defaultdict(float)
    for each in found:
        misses[each.game] += each.outcome - each.chance - (happened - said)
    error = max(sqrt(sum(miss**2 for miss in misses.values())) / len(found), sqrt(said * (1 - said) / len(found)))
    return f"{100 * said:.0f} → {100 * happened:.0f} ± {100 * error:.0f} ({len(found):,})"


def table(found: Sequence[Prediction]) -> str:
    rows = [["Stated", *KINDS], ["---"] * (1 + len(KINDS))]
    for tenth in range(10):
        in_tenth = [each for each in found if min(int(10 * each.chance), 9) == tenth]
        cells = [cell([each for each in in_tenth if each.kind == kind]) for kind in KINDS]
        rows.append([f"{10 * tenth}–{10 * tenth + 10}%", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def best_line(found: Sequence[Prediction]) -> str:
    """The line in log odds that would fit best, by logistic regression. A slope of 1 and a shift of 0 is perfect."""
    chances, outcomes = np.array([(each.chance, each.outcome) for each in found if 0.005 < each.chance < 0.995]).T
    inputs, line = np.stack([np.log(chances / (1 - chances)), np.ones(len(chances))]), np.array([1.0, 0.0])
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-line @ inputs))
        line += np.linalg.solve(inputs * fitted * (1 - fitted) @ inputs.T, inputs @ (outcomes - fitted))
    return f"slope {line[0]:.2f}, shift {line[1]:+.2f}"


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--against", type=click.Choice(bots.LEVELS), default="sharp", show_default=True, help="Who sits EW.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="classic", show_default=True)
@click.option("--share", type=click.FloatRange(0, 1), default=0.2, show_default=True, help="Of Sharp's turns to value.")
@click.option("--effort", type=click.IntRange(0, bots.MAX_EFFORT), default=bots.DEFAULT_EFFORT, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(games: int, against: str, preset: str, share: float, effort: int, seed: int) -> None:
    bots.warm()
    levels, rng = ("sharp", against), random.Random(seed)
    found: list[Prediction] = []
    timings: list[tuple[float, float]] = []
    positions = 0
    for number in track(range(games), "Games", transient=True):
        turns = play_game(Rules(**PRESETS[preset]), levels, seed, number)
        result = turns[-1].finished.result
        assert result
        for turn in turns:
            view = movers_view(turn.before)
            if levels[team_of(view.seat)] != "sharp" or rng.random() >= share:
                continue
            started = time.process_time()
            evaluation = evaluate(view, seed, effort)
            if len(evaluation.actions) > 1:
                timings.append((time.process_time() - started, turn.seconds))
            value = next(value for value in evaluation.actions if value.action == turn.action)
            found += predictions(number, turn, value, result.winner)
            positions += 1
    evaluating, choosing = (1000 * sum(column) / len(timings) for column in zip(*timings, strict=True))
    click.echo(f"{positions:,} positions from {games} games against {against}. Stated → happened ± error (cases):")
    click.echo(table(found))
    for kind in KINDS:
        if len(of_kind := [each for each in found if each.kind == kind]) >= _FEWEST_TO_FIT:
            click.echo(f"{kind}: {best_line(of_kind)}")
    click.echo(
        f"Where there was a choice: {evaluating:.1f} ms of CPU to evaluate, "
        f"{evaluating / choosing:.1f} times the {choosing:.1f} ms of Sharp's choice at the default effort."
    )


if __name__ == "__main__":
    main()
