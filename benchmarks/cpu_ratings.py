"""Fits the CPUs' fixed ratings from whole games against Regular. Copy them to engine/ranking/ratings.py.

Each game's cards are played once from every side. Each level takes a few minutes on one core.
"""

from functools import partial
from math import log

import click

from engine import arena, bots
from engine.ranking.ratings import NEW_PLAYER, ODDS_SCALE
from engine.rules import PRESETS, Rules

_GAMES = {"casual": 400, "sharp": 160}  # Sharp's games take far longer


def _share_against_regular(level: str, rules: Rules, games: int, seed: int) -> arena.Estimate:
    teams = [[partial(bots.choose, level=each)] * 2 for each in (level, "regular")]
    numbers = range(games // len(rules.sides.seats))
    return arena.win_share([arena.play_duplicate(teams, rules, seed, number, whole_game=True) for number in numbers])


def _rating(wins: arena.Estimate, rules: Rules) -> arena.Estimate:
    """The rating at which the model expects that share of wins against sides of Regulars."""
    share, rivals = wins.mean, len(rules.sides.seats) - 1
    points_per_log_odds = ODDS_SCALE / len(rules.sides.seats[0])  # partners share their side's advantage
    rating = NEW_PLAYER.mean + points_per_log_odds * log(rivals * share / (1 - share))
    return arena.Estimate(rating, points_per_log_odds * wins.error / (share * (1 - share)))


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(list(_GAMES)))
@click.option("--preset", type=click.Choice(list(PRESETS)), default="classic", show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--times", type=click.IntRange(1, 100), default=1, show_default=True, help="Multiplies the games.")
def main(levels: tuple[str, ...], preset: str, seed: int, times: int) -> None:
    rules = Rules(**PRESETS[preset])
    click.echo(f"regular: {NEW_PLAYER.mean:.0f}, by definition")
    for level in levels or _GAMES:
        games = _GAMES[level] * times
        wins = _share_against_regular(level, rules, games, seed)
        rating, error = _rating(wins, rules)
        source = f"winning {wins.mean:.1%} ± {100 * wins.error:.1f} of {games} games against Regular"
        click.echo(f"{level}: {rating:.0f} ± {error:.0f}, from {source}")


if __name__ == "__main__":
    main()
