"""What the player is taught: the worth of each card that it might have played, tried out in the real deal.

One deal says little of a card's worth. But the player cannot see the deal, so it learns the average.
"""

from typing import NamedTuple

import numpy as np

from engine.bots.sharp.inference import Networks
from engine.bots.sharp.jit import Array
from engine.bots.sharp.moves import make_moves
from engine.bots.sharp.network import LAST_JUDGED_PLAYS
from engine.bots.sharp.outlook import Stakes, settle, worth
from engine.bots.sharp.rollouts import play_on
from engine.bots.sharp.rows import PLAYS, PLAYS_IN_HAND, movers_sides

POINTS_PER_CARD_SCORE = 0.5
MOST_CARDS = 13
# A card that the player rates this many points behind its best is tried 1/e as often.
_CURIOSITY = 2.5


class CardChoices(NamedTuple):
    tables: Array
    rows: Array
    options: Array
    scores: Array


class CardLesson(NamedTuple):
    rows: Array
    tried: Array  # by row, then distinct card from the lowest
    worths: Array  # of the cards tried, to the mover's side, in points


def try_cards(
    networks: Networks, choices: CardChoices, stakes: Stakes, game_share: float, rng: np.random.Generator
) -> CardLesson:
    """`stakes` are by table. A choice is left out if no rival to its best card is drawn."""
    shortfalls = POINTS_PER_CARD_SCORE * (choices.scores.max(axis=1, keepdims=True) - choices.scores)
    tried = shortfalls[:, :MOST_CARDS] <= _CURIOSITY * rng.standard_exponential((len(shortfalls), 1))
    tried &= (kept := tried.sum(axis=1) > 1)[:, None]
    worths = np.zeros(tried.shape, np.float32)
    for plays in np.unique(choices.rows[kept, PLAYS]).tolist():
        alike = np.flatnonzero(choices.rows[:, PLAYS] == plays)
        among, place = tried[alike].nonzero()
        index = alike[among]
        rows, tables = choices.rows[index], choices.tables[index]
        sides = movers_sides(rows)
        make_moves(rows, choices.options[index, place])
        if (end_of_trick := plays // 4 * 4 + 4) <= LAST_JUDGED_PLAYS:
            play_on(networks, rows, end_of_trick)
            by_side = networks.values(rows)
        else:
            play_on(networks, rows, PLAYS_IN_HAND)
            at_stake = Stakes(stakes.chance[tables], stakes.scale[tables])
            by_side = worth(settle(rows, networks.log_odds), at_stake, game_share)
        worths[index, place] = 100 * by_side[np.arange(len(rows)), sides]
    return CardLesson(choices.rows[kept], tried[kept], worths[kept])
