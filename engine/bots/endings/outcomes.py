"""What each way of sharing the last tricks comes to for the mover's team, with the real score, bags and rules."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.bots.endings.minimax import TRICK_BITS
from engine.bots.situation import Situation
from engine.cards import seat_after, team_of
from engine.scoring import score_hand

LOST, UNDECIDED, WON = -1, 0, 1


class Worth(NamedTuple):
    """A greater one is better, so a win outranks any points."""

    result: int  # the game's; a draw counts as UNDECIDED
    points: float  # the team's lead; while the game goes on, each bag in hand costs its share of the penalty


def outcomes_by_tricks(now: Situation) -> dict[int, Worth]:
    """Keyed as `minimax.best_play` counts the tricks taken."""
    outcomes = {}
    for winners in combinations_with_replacement(range(4), now.tricks_left):
        tricks = list(now.table.tricks_won)
        for place in winners:
            tricks[seat_after(now.seat, place)] += 1
        outcomes[sum(1 << TRICK_BITS * place for place in winners)] = _outcome(now, tricks)
    return outcomes


def _outcome(now: Situation, tricks: list[int]) -> Worth:
    table, team = now.table, team_of(now.seat)
    _, (rules, scores, bags, _), end_reason, winner = score_hand(table.standing, table.bids, tricks, table.blind)
    lead = scores[team] - scores[1 - team]
    if end_reason:
        return Worth(UNDECIDED if winner is None else WON if winner == team else LOST, lead)
    if not rules.bag_limit:
        return Worth(UNDECIDED, lead)
    # One division, so that equal leads are equal numbers.
    return Worth(
        UNDECIDED, (lead * rules.bag_limit - rules.bag_penalty * (bags[team] - bags[1 - team])) / rules.bag_limit
    )
