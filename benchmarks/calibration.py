"""Compares the probabilities of /v1/evaluate with what then happened: `python -m benchmarks.calibration`."""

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
from engine.arena import standing_for_deal
from engine.cards import SOUTH
from engine.coach.evaluation import ActionValue, evaluate
from engine.dealing import deal, deal_next
from engine.legality import NO_BID
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing, side_contract, side_tricks
from engine.state import Action, State, move_number
from engine.view import SeatView, movers_view

KINDS = ("Contract", "Nil", "Winning")
_NEWTON_STEPS = 10
_FEWEST_TO_FIT = 1000
_LOOSE_SHARE = 0.5
_CARDS_BEFORE_SHARP = range(32, 45)
_LATE_TRICKS = 4
_SURE = 0.85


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
    tricks_left: int


def play_game(rules: Rules, against: str, seed: int, number: int) -> list[Turn]:
    """Sharp's turns in a game in which it has North's side."""
    cards, turns = f"calibration/{seed}/{number}", []
    state: State | None = deal(Standing(rules), number % 4, cards)
    while state:
        finished, in_hand = _play_on(state, against)
        turns += in_hand
        state = deal_next(finished, cards)
    return turns


def play_learners_hand(rules: Rules, level: str, seed: int, number: int) -> list[Turn]:
    """South plays badly with three CPUs up to a random card. Sharp then takes every seat, and its turns are given."""
    rng = random.Random(f"learner/{seed}/{number}")
    state = deal(standing_for_deal(rules, number), number % 4, f"calibration/{seed}/{number}")
    loose_plays = rng.choice(_CARDS_BEFORE_SHARP)
    while len(state.plays) < loose_plays:
        view = movers_view(state)
        state = apply(state, loose_move(view, rng) if view.seat == SOUTH else bots.choose(view, level))
    return _play_on(state, "sharp")[1]


def loose_move(view: SeatView, rng: random.Random) -> Action:
    """Casual's move half of the time. Otherwise any legal card, or a bid up to two tricks from Casual's."""
    action, legal = bots.choose(view, "casual"), view.table.legal_actions() or []
    if rng.random() < _LOOSE_SHARE:
        near = [other for other in legal if abs(move_number(other) - move_number(action)) <= 2]
        return rng.choice(near if view.table.bidding else legal)
    return action


def _play_on(state: State, against: str) -> tuple[State, list[Turn]]:
    moves = []
    while state.turn is not None:
        level, started = against if state.sides.of(state.turn) else "sharp", time.process_time()
        action = bots.choose(movers_view(state), level)
        if level == "sharp":
            moves.append((state, action, time.process_time() - started))
        state = apply(state, action)
    return state, [Turn(before, action, state, seconds) for before, action, seconds in moves]


def predictions(game: int, turn: Turn, value: ActionValue, places: Sequence[int] | None) -> Iterator[Prediction]:
    """Leaves out a contract or a Nil that is already made or lost, which would flatter the figures."""
    after, finished, left = apply(turn.before, turn.action), turn.finished, 13 - sum(turn.before.tricks_won)
    if places:
        won = (places[after.sides.of(turn.before.turn or 0)] == 1) / places.count(1)
        yield Prediction(game, "Winning", value.win_probability, won, left)
    for seat, chance in value.nil_probability.items():
        if not after.tricks_won[seat]:
            yield Prediction(game, "Nil", chance, not finished.tricks_won[seat], left)
    for side, chance in enumerate(value.contract_probability):
        if NO_BID not in finished.bids and (after.bidding or 0 < _needed(after, side) <= 13 - sum(after.tricks_won)):
            yield Prediction(game, "Contract", chance, _needed(finished, side) <= 0, left)


def _needed(state: State, side: int) -> int:
    rules = state.standing.rules.codes
    return side_contract(side, state.bids, rules) - side_tricks(side, state.bids, state.tricks_won, rules)


def surprises(found: Sequence[Prediction]) -> str:
    """How often a contract that looked all but settled late in a hand went the other way."""
    late = [each for each in found if each.kind == "Contract" and each.tricks_left <= _LATE_TRICKS]
    sure = [each for each in late if max(each.chance, 1 - each.chance) > _SURE]
    happened = sum(each.outcome != (each.chance > _SURE) for each in sure)
    expected = sum(min(each.chance, 1 - each.chance) for each in sure)
    return (
        f"In the last {_LATE_TRICKS} tricks, contracts given as over {_SURE:.0%} or under {1 - _SURE:.0%} went the "
        f"other way {happened} times in {len(sure):,}, where {expected:.0f} were expected."
    )


def cell(found: Sequence[Prediction]) -> str:
    """The error is taken over games, since a game's positions share their outcomes."""
    if not found:
        return ""
    said = sum(each.chance for each in found) / len(found)
    happened = sum(each.outcome for each in found) / len(found)
    # If every case came out the same way the measured error is 0, so the stated chance sets a minimum.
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
@click.option("--against", type=click.Choice(bots.LEVELS), default="sharp", show_default=True, help="The other sides.")
@click.option("--learner", is_flag=True, help="Play single hands in which South is loose, and then let Sharp play on.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="classic", show_default=True)
@click.option("--share", type=click.FloatRange(0, 1), default=0.2, show_default=True, help="Of Sharp's turns to value.")
@click.option("--effort", type=click.IntRange(0, bots.MAX_EFFORT), default=bots.DEFAULT_EFFORT, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(games: int, against: str, learner: bool, preset: str, share: float, effort: int, seed: int) -> None:
    bots.warm()
    rules, rng = Rules(**PRESETS[preset]), random.Random(seed)
    found: list[Prediction] = []
    timings: list[tuple[float, float]] = []
    positions = 0
    for number in track(range(games), "Games", transient=True):
        turns = (play_learners_hand if learner else play_game)(rules, against, seed, number)
        result = turns[-1].finished.result
        assert result
        for turn in turns:
            view = movers_view(turn.before)
            if rng.random() >= share:
                continue
            started = time.process_time()
            evaluation = evaluate(view, seed, effort)
            if len(evaluation.actions) > 1:
                timings.append((time.process_time() - started, turn.seconds))
            value = next(value for value in evaluation.actions if value.action == turn.action)
            found += predictions(number, turn, value, None if learner else result.places)
            positions += 1
    evaluating, choosing = (1000 * sum(column) / len(timings) for column in zip(*timings, strict=True))
    click.echo(f"{positions:,} positions from {games} games against {against}. Stated → happened ± error (cases):")
    click.echo(table(found))
    click.echo(surprises(found))
    for kind in KINDS:
        if len(of_kind := [each for each in found if each.kind == kind]) >= _FEWEST_TO_FIT:
            click.echo(f"{kind}: {best_line(of_kind)}")
    click.echo(
        f"Where there was a choice: {evaluating:.1f} ms of CPU to evaluate, "
        f"{evaluating / choosing:.1f} times the {choosing:.1f} ms of Sharp's choice at the default effort."
    )


if __name__ == "__main__":
    main()
