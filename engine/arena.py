"""Matches between bots, and their statistics. The same seed gives the same figures, however the work is split."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from engine.cards import NORTH, seat_after
from engine.dealing import deal, deal_next
from engine.legality import NIL
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import PLAY_ON, HandResult, Standing, ending, new_bags, side_contract, side_tricks
from engine.state import Action, State
from engine.view import SeatView, movers_view

Player = Callable[[SeatView], Action]
Team = Sequence[Player]  # one for each seat of a side

_HANDS_A_GAME = 8
_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Tally(NamedTuple):
    """One side's counts. All are whole numbers, so that their sums do not depend on the order."""

    games: int = 0
    wins: int = 0
    hands: int = 0
    points: int = 0
    penalty_points: int = 0  # the part of `points` that was lost to bags
    bags: int = 0
    contracts: int = 0
    contracts_made: int = 0
    nils: int = 0
    nils_made: int = 0
    choices: int = 0  # moves with more than one legal option
    nanoseconds: int = 0
    lone_hands: int = 0  # hands played without a partner, in which the side made one bid and not two

    @property
    def ms_per_choice(self) -> float | None:
        return self.nanoseconds / self.choices / 1e6 if self.choices else None

    def rates(self) -> dict[str, float | None]:
        """Averages and shares. Each is None if there was nothing to count, such as no Nil bid."""
        return {
            "points_per_hand": _ratio(self.points, self.hands),
            "contract_made_rate": _ratio(self.contracts_made, self.contracts),
            "nil_bid_rate": _ratio(self.nils, 2 * self.hands - self.lone_hands),
            "nil_made_rate": _ratio(self.nils_made, self.nils),
            "bags_per_hand": _ratio(self.bags, self.hands),
        }


Tallies = tuple[Tally, ...]


class Estimate(NamedTuple):
    mean: float
    error: float  # one standard error


def add(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def add_by_team(results: Sequence[Tallies]) -> Tallies:
    return tuple(map(add, zip(*results, strict=True)))


def play(teams: Sequence[Team], rules: Rules, seed: int, number: int, *, whole_game: bool) -> Tallies:
    """Plays one deal or one game, with a team for each side. `seed` and `number` together choose the cards."""
    cards = f"{seed}/{number}"
    state: State | None = deal(
        Standing(rules) if whole_game else standing_for_deal(rules, number), seat_after(NORTH, number), cards
    )
    hands = []
    while state:
        finished, tallies = _play_hand(state, teams)
        hands.append(tallies)
        state = deal_next(finished, cards) if whole_game else None
    return add_by_team(hands)


def standing_for_deal(rules: Rules, number: int) -> Standing:
    """The score and hand number from which single deal `number` is played.

    That is usually hand 1 at a level score. Two rules need other starts to be measured as they are in a real game.
    Under `first_hand_bids_itself`, seven deals in eight are hand 2. Under `blind_nil`, three in four put a side far
    enough behind to have the choice.
    """
    turn = number // 4  # four deals in a row share a start, so that each dealer gets it
    unbid = turn % _HANDS_A_GAME == 0 or rules.max_hands == 1
    hand_number = 2 if rules.first_hand_bids_itself and not unbid else 1
    gap = (rules.blind_nil_behind or 0) * (turn % 4) if rules.blind_nil else 0
    ahead = min(gap // 2, rules.target_score - 1)
    scores = (ahead - gap, *[ahead] * (len(rules.sides.names) - 1))
    reachable = ending(scores, 0, rules.codes) == PLAY_ON
    return Standing(rules, scores if reachable else (), hand_number=hand_number)


def play_duplicate(teams: Sequence[Team], rules: Rules, seed: int, number: int, *, whole_game: bool) -> Tallies:
    """The same cards once for each side, which cancels most of the luck.

    The first team takes each side in turn, and the second team takes all the other sides. Gives those two tallies.
    """
    sides, (first, second), rounds = range(len(rules.sides.names)), teams, []
    for side in sides:
        seated = [first if each == side else second for each in sides]
        tallies = play(seated, rules, seed, number, whole_game=whole_game)
        rounds.append((tallies[side], add(tallies[rival] for rival in rules.sides.rivals(side))))
    return add_by_team(rounds)


def lead_per_hand(deals: Sequence[Tallies], rules: Rules) -> Estimate:
    """The first team's lead over the mean of the other sides. Each bag costs its share of the bag penalty."""
    return _estimate([_lead(each, rules) for each in deals])


def gain_per_hand(deals: Sequence[Tallies], baseline: Sequence[Tallies], rules: Rules) -> Estimate:
    """How much larger the first team's lead is than in `baseline`, a match over the same deals."""
    return _estimate([_lead(one, rules) - _lead(other, rules) for one, other in zip(deals, baseline, strict=True)])


def bag_cost(rules: Rules) -> float:
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def win_share(pairs: Sequence[Tallies]) -> Estimate:
    """The first team's share of the games. A draw is shared out equally among all the sides."""

    def share(ours: Tally, theirs: Tally) -> float:
        draws = ours.games - ours.wins - theirs.wins
        return ours.wins / ours.games + draws / (ours.games + theirs.games)

    return _estimate([share(ours, theirs) for ours, theirs in pairs])


def win_interval(tally: Tally) -> tuple[float, float]:
    """Wilson's 95% interval for the rate of wins in independent games. It is valid even for a rate of 0 or 1."""
    extra = _Z_95**2
    centre = (tally.wins + extra / 2) / (tally.games + extra)
    reach = _Z_95 * sqrt(tally.wins * (tally.games - tally.wins) / tally.games + extra / 4) / (tally.games + extra)
    return max(centre - reach, 0), min(centre + reach, 1)


def hand_tally(result: HandResult, bids: Sequence[int], tricks_won: Sequence[int], side: int) -> Tally:
    """A side's counts for one finished hand. The bids and tricks are indexed by seat."""
    lines, rules, seats = result.lines[side], result.after.rules.codes, result.after.rules.sides.seats[side]
    contract, counted = side_contract(side, bids, rules), side_tricks(side, bids, tricks_won, rules)
    nil_tricks = [tricks_won[each] for each in seats if bids[each] == NIL]
    return Tally(
        games=int(result.end_reason is not None),
        wins=int(result.winner == side),
        hands=1,
        points=lines.total,
        penalty_points=lines.bag_penalty,
        bags=new_bags(side, bids, tricks_won, rules),
        contracts=int(contract > 0),
        contracts_made=int(0 < contract <= counted),
        nils=len(nil_tricks),
        nils_made=nil_tricks.count(0),
        lone_hands=int(len(seats) == 1),
    )


def _play_hand(state: State, teams: Sequence[Team]) -> tuple[State, Tallies]:
    sides, choices, nanoseconds = state.sides, [0] * len(teams), [0] * len(teams)
    while not state.over:
        view = movers_view(state)
        side = sides.of(view.seat)
        player, start = teams[side][sides.seats[side].index(view.seat)], time.perf_counter_ns()
        action = player(view)
        if view.legal.bit_count() > 1:
            choices[side] += 1
            nanoseconds[side] += time.perf_counter_ns() - start
        state = apply(state, action)
    result = state.result
    assert result is not None
    return state, tuple(
        hand_tally(result, state.bids, state.tricks_won, side)._replace(choices=count, nanoseconds=nanoseconds[side])
        for side, count in enumerate(choices)
    )


def _lead(tallies: Tallies, rules: Rules) -> float:
    ours, theirs = ((each.points - each.penalty_points - bag_cost(rules) * each.bags) / each.hands for each in tallies)
    return ours - theirs


def _estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(statistics.fmean(samples), statistics.stdev(samples) / sqrt(len(samples)))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
