"""Matches two weights files with no search: `python -m training.match NEW OLD`. Cutthroat needs its --preset."""

from pathlib import Path

import click
import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import make_moves, open_hands, standing_row
from engine.bots.sharp.outlook import settle
from engine.bots.sharp.rows import DECK, HAND, PLAYS, PLAYS_IN_HAND, movers_sides
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from training.model import frozen, saved_weights
from training.tables import shuffled_hands

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_WITH_PARTNERS = [name for name in PRESETS if Rules(**PRESETS[name]).partners]


def _play_hands(rows: Array, new_sides: Array, new: Networks, old: Networks) -> None:
    while (rows[:, PLAYS] < PLAYS_IN_HAND).any():
        moves, news_turn = np.empty(len(rows), np.int64), movers_sides(rows) == new_sides
        for networks, turn in ((new, news_turn), (old, ~news_turn)):
            options, scores, _ = networks.preferences(rows[turn])
            moves[turn] = options[np.arange(len(options)), scores.argmax(axis=1)]
        make_moves(rows, moves)


def _play_games(rules: Rules, sets: int, new: Networks, old: Networks, rng: np.random.Generator) -> Array:
    """The new weights' share of each set of games: the same cards, with the new weights on each side in turn."""
    sides = len(rules.sides.names)
    rows, games = np.tile(standing_row(Standing(rules), 0), (sides * sets, 1)), np.arange(sides * sets)
    wins = np.zeros(sides * sets)
    while len(games):
        open_hands(rows)
        rows[:, HAND : HAND + 4] = shuffled_hands(np.full(sets, rows[0, DECK]), rng)[games // sides]
        _play_hands(rows, games % sides, new, old)
        settled = settle(rows, new.log_odds)
        wins[games] = settled.chance[np.arange(len(games)), games % sides]
        rows, games = settled.rows[~settled.game_over], games[~settled.game_over]
    shares: Array = wins.reshape(sets, sides).mean(axis=1)
    return shares


@click.command(help=__doc__)
@click.argument("new", type=_FILE)
@click.argument("old", type=_FILE)
@click.option("--sets", type=click.IntRange(2), default=5000, show_default=True, help="Each has a game for each side.")
@click.option("--preset", "presets", type=click.Choice(list(PRESETS)), multiple=True, default=_WITH_PARTNERS)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(new: Path, old: Path, sets: int, presets: tuple[str, ...], seed: int) -> None:
    networks = [Networks(frozen(saved_weights(path))) for path in (new, old)]
    for preset in presets:
        shares = _play_games(Rules(**PRESETS[preset]), sets, networks[0], networks[1], np.random.default_rng(seed))
        click.echo(f"{preset}: won {shares.mean():.1%} ± {shares.std(ddof=1) / sets**0.5:.1%} of the games")


if __name__ == "__main__":
    main()
