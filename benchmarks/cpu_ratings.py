"""Fits the CPUs' fixed ratings from classic games between neighbouring levels. Copy them to engine/ranking/ratings.py.

Each deal is played twice, with the sides swapped. It takes about three minutes on one core.
"""

from functools import partial
from math import log

import click

from engine import arena, bots
from engine.ranking.ratings import NEW_PLAYER, ODDS_SCALE
from engine.rules import DEFAULT_RULES

_PAIRS_OF_GAMES = {"casual": 250, "sharp": 90}  # against Regular. Sharp's games take far longer


def _share_against_regular(level: str, pairs: int, seed: int) -> arena.Estimate:
    teams = [[partial(bots.choose, level=each)] * 2 for each in (level, "regular")]
    games = [arena.play_duplicate(teams, DEFAULT_RULES, seed, number, whole_game=True) for number in range(pairs)]
    return arena.win_share(games)


@click.command(help=__doc__)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--times", type=click.IntRange(1, 100), default=1, show_default=True, help="Multiplies the games.")
def main(seed: int, times: int) -> None:
    click.echo(f"regular: {NEW_PLAYER.mean:.0f}, by definition")
    for level, pairs in _PAIRS_OF_GAMES.items():
        share, error = _share_against_regular(level, pairs * times, seed)
        points_per_log_odds = ODDS_SCALE / 2  # two partners share the side's advantage
        rating = NEW_PLAYER.mean + points_per_log_odds * log(share / (1 - share))
        rating_error = points_per_log_odds * error / (share * (1 - share))
        games = f"{share:.1%} ± {100 * error:.1f} of {2 * pairs * times} games against Regular"
        click.echo(f"{level}: {rating:.0f} ± {rating_error:.0f}, from winning {games}")


if __name__ == "__main__":
    main()
