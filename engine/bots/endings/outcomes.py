"""What each way of sharing the last tricks comes to for each side, with the real score, bags and rules."""

from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.bots.endings.minimax import TRICK_BITS
from engine.bots.situation import Situation
from engine.cards import seat_after
from engine.legality import NIL
from engine.scoring import HandResult, score_hand

LOST, UNDECIDED, WON = -1, 0, 1


class Worth(NamedTuple):
    """A greater one is better, so a win outranks any points."""

    result: int  # the game's; a draw counts as UNDECIDED
    points: float  # the side's lead; while the game goes on, each bag in hand costs its share of the penalty


class Outcome(NamedTuple):
    """Both tuples are by side, clockwise from the mover's."""

    results: tuple[int, ...]
    leads: tuple[float, ...]  # of the mover's side over that side

    def worth(self, side: int = 0) -> Worth:
        """With the side's lead over the mean of the others."""
        count = len(self.leads)
        return Worth(self.results[side], round((sum(self.leads) - count * self.leads[side]) / (count - 1), 6))

    def against_each_rival(self) -> list[Worth]:
        return [Worth(self.results[0], lead) for lead in self.leads[1:]]


def outcomes_by_tricks(now: Situation) -> dict[int, Outcome]:
    """Keyed as `minimax.best_play` counts the tricks taken."""
    seats = (now.seat, *now.others)
    sides = tuple(map(now.sides.of, seats[: now.rules.side_count]))
    # Unless one of them bid Nil, it is all the same which partner takes a trick. So the first stands for both.
    with_nils = {now.sides.of(seat) for seat in seats if now.table.bids[seat] == NIL}
    stand_ins = [place if now.sides.of(seat) in with_nils else place % len(sides) for place, seat in enumerate(seats)]
    outcomes: dict[int, Outcome] = {}
    scored: dict[int, Outcome] = {}
    for winners in combinations_with_replacement(range(4), now.tricks_left):
        taken = same = 0
        for place in winners:
            taken += 1 << TRICK_BITS * place
            same += 1 << TRICK_BITS * stand_ins[place]
        if same not in scored:
            scored[same] = _outcome(now, hand_result(now, same), sides)
        outcomes[taken] = scored[same]
    return outcomes


def hand_result(now: Situation, taken: int) -> HandResult:
    """`taken` is a key of `outcomes_by_tricks`."""
    tricks = list(now.table.tricks_won)
    for place in range(4):
        tricks[seat_after(now.seat, place)] += (taken >> TRICK_BITS * place) % (1 << TRICK_BITS)
    return score_hand(now.table.standing, now.table.bids, tricks, now.table.blind)


def _outcome(now: Situation, result: HandResult, sides: tuple[int, ...]) -> Outcome:
    rules, scores, bags, _ = result.after
    results, bag_cost = (UNDECIDED,) * len(sides), 0.0
    if places := result.places:
        first = UNDECIDED if result.winner is None else WON
        results = tuple([first if places[side] == 1 else LOST for side in sides])
    elif rules.bag_limit:
        bag_cost = rules.bag_penalty / rules.bag_limit
    own = now.side
    # Rounded, so that equal leads are equal numbers.
    leads = [round(scores[own] - scores[side] - bag_cost * (bags[own] - bags[side]), 9) for side in sides]
    return Outcome(results, tuple(leads))
