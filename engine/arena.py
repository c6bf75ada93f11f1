"""Matches between bots, and their statistics. The same seed gives the same figures, however the work is split."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from engine.cards import NORTH, partner_of, seat_after, team_of
from engine.dealing import deal, deal_next
from engine.legality import NIL
from engine.reducer import apply
from engine.rules import Rules
from engine.scoring import PLAY_ON, HandResult, Standing, counted_tricks, ending, new_bags
from engine.state import Action, State
from engine.view import SeatView, movers_view

Player = Callable[[SeatView], Action]
Team = tuple[Player, Player]

_HANDS_A_GAME = 8
_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Tally(NamedTuple):
    """One team's counts. All are whole numbers, so that their sums do not depend on the order."""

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

    @property
    def ms_per_choice(self) -> float | None:
        return self.nanoseconds / self.choices / 1e6 if self.choices else None

    def rates(self) -> dict[str, float | None]:
        """None where there is nothing to divide by."""
        return {
            "points_per_hand": _ratio(self.points, self.hands),
            "contract_made_rate": _ratio(self.contracts_made, self.contracts),
            "nil_bid_rate": _ratio(self.nils, 2 * self.hands),
            "nil_made_rate": _ratio(self.nils_made, self.nils),
            "bags_per_hand": _ratio(self.bags, self.hands),
        }


Tallies = tuple[Tally, Tally]


class Estimate(NamedTuple):
    mean: float
    error: float  # one standard error


def add(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def add_by_team(results: Sequence[Tallies]) -> Tallies:
    return add(first for first, _ in results), add(second for _, second in results)


def play(teams: Sequence[Team], rules: Rules, seed: int, number: int, *, whole_game: bool) -> Tallies:
    """Deal or game `number` of the series that `seed` names, with `teams[0]` sitting North and South."""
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
    """Where single deal `number` starts: at 0 to 0 in hand 1, unless that would misrepresent the rules.

    Only one deal in eight bids itself, and three in four leave a team far enough behind to bid Blind Nil.
    """
    turn = number // 4  # every dealer gets each start
    unbid = turn % _HANDS_A_GAME == 0 or rules.max_hands == 1
    hand_number = 2 if rules.first_hand_bids_itself and not unbid else 1
    gap = (rules.blind_nil_behind or 0) * (turn % 4) if rules.blind_nil else 0
    ahead = min(gap // 2, rules.target_score - 1)
    reachable = ending(ahead - gap, ahead, 0, rules.codes) == PLAY_ON
    return Standing(rules, (ahead - gap, ahead) if reachable else (0, 0), hand_number=hand_number)


def play_duplicate(teams: Sequence[Team], rules: Rules, seed: int, number: int, *, whole_game: bool) -> Tallies:
    """The same cards twice, with the teams changing sides, which cancels most of the luck."""
    first = play(teams, rules, seed, number, whole_game=whole_game)
    theirs, ours = play(teams[::-1], rules, seed, number, whole_game=whole_game)
    return add_by_team([first, (ours, theirs)])


def lead_per_hand(deals: Sequence[Tallies], rules: Rules) -> Estimate:
    """The first team's lead over single deals. Few reach a penalty, so each bag is charged its share of one."""
    cost = bag_cost(rules)

    def points(tally: Tally) -> float:
        return (tally.points - tally.penalty_points - cost * tally.bags) / tally.hands

    return _estimate([points(ours) - points(theirs) for ours, theirs in deals])


def bag_cost(rules: Rules) -> float:
    return rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0


def win_share(pairs: Sequence[Tallies]) -> Estimate:
    """The first team's share of the games, a draw counting as half."""
    return _estimate([0.5 + (ours.wins - theirs.wins) / (2 * ours.games) for ours, theirs in pairs])


def win_interval(tally: Tally) -> tuple[float, float]:
    """Wilson's 95% interval for the rate of wins in independent games. It stays honest when one team wins them all."""
    extra = _Z_95**2
    centre = (tally.wins + extra / 2) / (tally.games + extra)
    reach = _Z_95 * sqrt(tally.wins * (tally.games - tally.wins) / tally.games + extra / 4) / (tally.games + extra)
    return max(centre - reach, 0), min(centre + reach, 1)


def hand_tally(result: HandResult, bids: Sequence[int], tricks_won: Sequence[int], team: int) -> Tally:
    """A team's counts for one finished hand. The bids and tricks are by seat."""
    lines, rules = result.lines[team], result.after.rules.codes
    seat, partner = seats = team, partner_of(team)
    contract = bids[seat] + bids[partner]  # below 0 in a hand with no bids
    counted = sum(counted_tricks(bids[each], tricks_won[each], rules) for each in seats)
    nil_tricks = [tricks_won[each] for each in seats if bids[each] == NIL]
    return Tally(
        games=int(result.end_reason is not None),
        wins=int(result.winner == team),
        hands=1,
        points=lines.total,
        penalty_points=lines.bag_penalty,
        bags=new_bags(bids[seat], tricks_won[seat], bids[partner], tricks_won[partner], rules),
        contracts=int(contract > 0),
        contracts_made=int(0 < contract <= counted),
        nils=len(nil_tricks),
        nils_made=nil_tricks.count(0),
    )


def _play_hand(state: State, teams: Sequence[Team]) -> tuple[State, Tallies]:
    choices, nanoseconds = [0, 0], [0, 0]
    while not state.over:
        view = movers_view(state)
        team, start = team_of(view.seat), time.perf_counter_ns()
        action = teams[team][view.seat // 2](view)
        if view.legal.bit_count() > 1:
            choices[team] += 1
            nanoseconds[team] += time.perf_counter_ns() - start
        state = apply(state, action)
    result = state.result
    assert result is not None
    tallies = [hand_tally(result, state.bids, state.tricks_won, team) for team in range(2)]
    ns, ew = (tallies[team]._replace(choices=choices[team], nanoseconds=nanoseconds[team]) for team in range(2))
    return state, (ns, ew)


def _estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(statistics.fmean(samples), statistics.stdev(samples) / sqrt(len(samples)))


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
