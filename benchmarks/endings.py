"""Counts the games that each level provably spoils in the last tricks: `python -m benchmarks.endings`."""

import random
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice

import click

from benchmarks.endings_solver import game_result, solve, spoilers
from engine import bots
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import State, move_number
from engine.view import SeatView, movers_view

# The solver has no notion of best play among four sides, so these all have partners.
_VARIANTS = [Rules(**options) for options in PRESETS.values() if options.get("partners", True)] + [
    Rules(deck="jokers", nil_pass=2, set_score="zero", bag_value=-1, spade_lead="after_any_spade")
]
_SCORES_TRIED = 20
_FIRST_SAMPLE = 30  # layouts; three tricks have up to 1,680, and a sample rules out most positions


def deciding_endings(rng: random.Random, tricks: int) -> Iterator[tuple[SeatView, set[int]]]:
    """Positions with `tricks` tricks left in which some card provably spoils the game, each with those cards."""
    while True:
        rules = rng.choice(_VARIANTS) if rng.random() < 0.5 else Rules()
        # The gap in the score lets North and South bid Blind Nil where the rules have it.
        state = deal(Standing(rules, (0, 300), hand_number=2), rng.randrange(4), rng.getrandbits(32))
        while len(state.plays) < 4 * (14 - tricks):
            view = movers_view(state)
            if view.hand.bit_count() == tricks and view.legal.bit_count() > 1 and (close := _close_game(rng, state)):
                at_the_end = movers_view(close)
                promising = tricks == 2 or spoilers(solve(at_the_end.table, view.seat, _FIRST_SAMPLE))
                if promising and (wrong := spoilers(solve(at_the_end.table, view.seat))):
                    yield at_the_end, wrong
            state = apply(state, bots.choose(view, "casual"))


def _close_game(rng: random.Random, state: State) -> State | None:
    """The same hand at a score at which the tricks still to come can change the game's result."""
    ends = [
        tuple(won + winners.count(seat) for seat, won in enumerate(state.tricks_won))
        for winners in combinations_with_replacement(range(4), 13 - sum(state.tricks_won))
    ]
    for _ in range(_SCORES_TRIED):
        scores, bags = (rng.randrange(380, 500), rng.randrange(380, 500)), (rng.randrange(10), rng.randrange(10))
        close = state._replace(standing=state.standing._replace(scores=scores, bags=bags))
        if len({game_result(close, 0, tricks) for tricks in ends}) > 1:
            return close
    return None


@click.command(help=__doc__)
@click.option("--endings", default=1000, show_default=True, help="How many to find.")
@click.option("--tricks", type=click.IntRange(2, 3), default=2, show_default=True, help="How many are left.")
@click.option("--seed", default=1, show_default=True)
def main(endings: int, tricks: int, seed: int) -> None:
    spoilt = dict.fromkeys(bots.LEVELS, 0)
    for view, wrong in islice(deciding_endings(random.Random(seed), tricks), endings):
        for level in spoilt:
            spoilt[level] += move_number(bots.choose(view, level)) in wrong
    counts = ", ".join(f"{level} {count}" for level, count in spoilt.items())
    click.echo(f"Games spoilt in {endings} endings with {tricks} tricks left: {counts}")


if __name__ == "__main__":
    main()
