"""Compares the entries of a contest hand by hand, as duplicate bridge does, so that the luck of the deal drops out."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import lcm

from engine.hosted.game import Game
from engine.hosted.shorthand import decode_summary
from engine.scoring import score_hand


def margins_by_side(game: Game) -> list[list[int]]:
    """For each side, its margin in each finished hand: its points less another side's, summed over the other sides.

    A side's lead is its margin divided by the number of other sides. Margins are whole, so ties are exact.
    """
    standing = game.setup.standing
    margins: list[list[int]] = [[] for _ in standing.scores]
    for bids, tricks, _, blind in map(decode_summary, game.history.split()):
        result = score_hand(standing, bids, tricks, blind)
        points = [lines.total for lines in result.lines]
        for side, own in enumerate(points):
            margins[side].append(len(points) * own - sum(points))
        standing = result.after
    return margins


def matchpoints(entries: Sequence[Sequence[int]], hands: int, pause: Callable[[], None] = lambda: None) -> list[float]:
    """A percentage for each of some entries that held the same cards. An entry is its margins in the hands it played.

    In a hand, an entry scores the share that it beat of the others who played that hand, and a tie counts half.
    With nobody to compare it scores half, and a hand that it did not play scores nothing.
    `pause` is called after each hand, so that a server can answer other requests during a large contest.
    """
    # Whole numbers over one denominator are quick to add, and equal totals come out exactly equal.
    lengths = Counter(map(len, entries))
    others = [sum(count for length, count in lengths.items() if length > hand) - 1 for hand in range(hands)]
    whole = 2 * lcm(*(count for count in others if count > 0))
    totals = [0] * len(entries)
    for hand in range(hands):
        margins = {index: entry[hand] for index, entry in enumerate(entries) if hand < len(entry)}
        scores = _scores_in_a_hand(Counter(margins.values()), whole)
        for index, margin in margins.items():
            totals[index] += scores[margin]
        pause()
    return [100 * total / (whole * hands) for total in totals]


def _scores_in_a_hand(margins: Counter[int], whole: int) -> dict[int, int]:
    """What each margin scores, out of `whole`."""
    others, beaten, scores = margins.total() - 1, 0, {}
    for margin, count in sorted(margins.items()):
        scores[margin] = whole * (2 * beaten + count - 1) // (2 * others) if others else whole // 2
        beaten += count
    return scores
