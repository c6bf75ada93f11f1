"""Checks Sharp's choices against a long search, and lists the worst: `python -m benchmarks.blunders`."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import click
import numpy as np
from rich.progress import track

from engine import bots
from engine.bots.sharp import player
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.plans import TO_THE_END, plan_for
from engine.bots.sharp.search import Search
from engine.cards import PRINTED_NAMES, SEATS, card_names, mask_of, members, suit_of
from engine.dealing import deal
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import Action, Pass, Play, State, move_number
from engine.view import SeatView, movers_view

_KINDS = ("ordinary", "freak deal", "close finish", "variant")
_VARIANTS = [*(PRESETS[name] for name in PRESETS if name != "classic"), {"nil_pass": 2}]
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


def _dealt(kind: str, rng: random.Random) -> State:
    rules = Rules(**rng.choice(_VARIANTS)) if kind == "variant" else Rules()
    low, high = (400, 500) if kind == "close finish" else (0, rules.target_score * 7 // 10)
    scores = tuple(rng.randrange(low, high) for _ in rules.sides.names)
    bags = tuple(rng.randrange(rules.bag_limit or 1) for _ in rules.sides.names)
    state = deal(Standing(rules, scores, bags, rng.randint(1, 6)), rng.randrange(4), rng.getrandbits(32))
    if kind != "freak deal":
        return state
    leanings = [1.5 * rng.random() for _ in range(4)]
    cards = sorted(members(rules.codes.deck), key=lambda card: rng.random() + leanings[suit_of(card)])
    return state._replace(hands=tuple(mask_of(cards[first : first + 13]) for first in range(0, 52, 13)))


def _positions(count: int, rng: random.Random) -> Iterator[tuple[str, SeatView]]:
    """From hands that a mix of levels plays, so that not every position is of Sharp's making."""
    for number in range(count // _POSITIONS_PER_HAND):
        kind, views = _KINDS[number % len(_KINDS)], []
        state, levels = _dealt(kind, rng), rng.choices(bots.LEVELS, (1, 1, 4), k=4)
        while not state.over:
            views.append(view := movers_view(state))
            state = apply(state, bots.choose(view, levels[view.seat], effort=0))
        for view in rng.sample([view for view in views if view.legal.bit_count() > 1], _POSITIONS_PER_HAND):
            yield kind, view


def _checked(kind: str, view: SeatView, effort: int) -> _Finding:
    """The long search plays every legal move to the end of the hand. Fresh deals then price the best that it found."""
    chosen = bots.choose(view, "sharp", effort=effort)
    moves = np.array([move_number(chosen), *(move for move, _ in player.rank(view, view.legal, 0, 0))])
    networks = shipped_networks(view.table.standing.rules)
    search = Search(networks, view, -1, plan_for(view)._replace(tricks_ahead=TO_THE_END))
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
    views = track(_positions(positions, random.Random(seed)), "Positions", positions, transient=True)
    findings = sorted((_checked(kind, view, effort) for kind, view in views), key=lambda each: -each.cost)
    for kind in _KINDS:
        costs, errors = np.array([each[:2] for each in findings if each.kind == kind]).T
        click.echo(
            f"{kind}: {len(costs)} positions, mean cost {costs.mean():.2f} ± {costs.std() / len(costs) ** 0.5:.2f}, "
            f"{(costs - 2 * errors > _BLUNDER).sum()} surely over {_BLUNDER} points"
        )
    for finding in findings[:worst]:
        click.echo(_described(finding))


if __name__ == "__main__":
    main()
