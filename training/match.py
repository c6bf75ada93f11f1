"""Matches two weights files under each preset, with no search: `python -m training.match NEW OLD`."""

from pathlib import Path

import click
import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import make_moves, open_hands, standing_row
from engine.bots.sharp.outlook import settle
from engine.bots.sharp.rows import DECK, HAND, PLAYS, PLAYS_IN_HAND, TURN
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from training.model import frozen, saved_weights
from training.tables import shuffled_hands

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _play_hands(rows: Array, new_teams: Array, new: Networks, old: Networks) -> None:
    while (rows[:, PLAYS] < PLAYS_IN_HAND).any():
        moves, news_turn = np.empty(len(rows), np.int64), rows[:, TURN] & 1 == new_teams
        for networks, turn in ((new, news_turn), (old, ~news_turn)):
            options, scores, _ = networks.preferences(rows[turn])
            moves[turn] = options[np.arange(len(options)), scores.argmax(axis=1)]
        make_moves(rows, moves)


def _play_games(rules: Rules, pairs: int, new: Networks, old: Networks, rng: np.random.Generator) -> Array:
    """The new weights' share of each pair of games, which have the same cards with the teams changing sides."""
    rows, games = np.tile(standing_row(Standing(rules), 0), (2 * pairs, 1)), np.arange(2 * pairs)
    wins = np.zeros(2 * pairs)
    while len(games):
        open_hands(rows)
        rows[:, HAND : HAND + 4] = shuffled_hands(np.full(pairs, rows[0, DECK]), rng)[games // 2]
        _play_hands(rows, games & 1, new, old)
        settled = settle(rows, new.log_odds)
        wins[games] = abs((games & 1) - settled.chance)
        rows, games = settled.rows[~settled.game_over], games[~settled.game_over]
    shares: Array = wins.reshape(pairs, 2).mean(axis=1)
    return shares


@click.command(help=__doc__)
@click.argument("new", type=_FILE)
@click.argument("old", type=_FILE)
@click.option("--pairs", type=click.IntRange(2), default=5000, show_default=True, help="Pairs of games.")
@click.option("--preset", "presets", type=click.Choice(list(PRESETS)), multiple=True, default=list(PRESETS))
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(new: Path, old: Path, pairs: int, presets: tuple[str, ...], seed: int) -> None:
    sides = [Networks(frozen(saved_weights(path))) for path in (new, old)]
    for preset in presets:
        shares = _play_games(Rules(**PRESETS[preset]), pairs, sides[0], sides[1], np.random.default_rng(seed))
        click.echo(f"{preset}: won {shares.mean():.1%} ± {shares.std(ddof=1) / pairs**0.5:.1%} of {2 * pairs} games")


if __name__ == "__main__":
    main()
