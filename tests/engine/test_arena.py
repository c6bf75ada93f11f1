import pytest

from engine import arena
from engine.arena import Tally
from engine.bots import choose
from engine.legality import NO_BID
from engine.rules import DEFAULT_RULES, Rules
from engine.scoring import Standing, score_hand
from engine.state import Bid


def casual(view):
    return choose(view, "casual")


def always_bids(bid):
    return lambda view: Bid(bid) if view.table.bidding else casual(view)


def test_equal_teams_tie_exactly_in_duplicate():
    teams = [(casual, casual)] * 2
    deals = [arena.play_duplicate(teams, DEFAULT_RULES, 1, number, whole_game=False) for number in range(5)]
    assert arena.lead_per_hand(deals, DEFAULT_RULES) == (0, 0)
    games = [arena.play_duplicate(teams, Rules(max_hands=2), 1, number, whole_game=True) for number in range(3)]
    assert arena.win_share(games) == (0.5, 0)


def test_each_team_keeps_its_own_counts_from_both_sides():
    teams = [(always_bids(13), always_bids(13)), (always_bids(0), always_bids(1))]
    greedy, modest = arena.play_duplicate(teams, Rules(max_hands=3), 1, 0, whole_game=True)
    assert greedy._replace(choices=0, nanoseconds=0) == Tally(games=2, hands=6, points=-260 * 6, contracts=6)
    assert (modest.wins, modest.nils, modest.rates()["nil_bid_rate"]) == (2, 6, 0.5)
    assert greedy.rates()["nil_made_rate"] is None


@pytest.mark.parametrize(
    ("rules", "bids", "tricks", "counts"),
    [
        (
            Rules(bag_value=-1),
            (3, 3, 2, 3),
            (4, 3, 3, 3),
            {"points": 48, "bags": 2, "contracts": 1, "contracts_made": 1},
        ),
        (
            Rules(bag_value=0),
            (3, 3, 2, 3),
            (4, 3, 3, 3),
            {"points": 50, "bags": 2, "contracts": 1, "contracts_made": 1},
        ),
        (Rules(set_score="zero"), (4, 3, 0, 3), (3, 5, 1, 4), {"points": -99, "bags": 1, "contracts": 1, "nils": 1}),
        (Rules(first_hand_bids_itself=True), (NO_BID,) * 4, (4, 3, 4, 2), {"points": 80}),
    ],
)
def test_bags_and_contracts_are_counted_whatever_they_score(rules, bids, tricks, counts):
    assert arena.hand_tally(score_hand(Standing(rules), bids, tricks), bids, tricks, 0) == Tally(hands=1, **counts)


def test_single_deals_meet_an_unbid_hand_and_the_blind_choice_some_of_the_time():
    def starts(**rules):
        return [arena.standing_for_deal(Rules(**rules), number) for number in range(32)]

    assert set(starts()) == {Standing()}
    assert [start.hand_number for start in starts(first_hand_bids_itself=True)].count(1) == 4
    assert {start.scores for start in starts(blind_nil=True)} == {(0, 0), (-50, 50), (-100, 100), (-150, 150)}
    narrow = starts(blind_nil=True, target_score=50, losing_score=-100)
    assert {start.scores for start in narrow} == {(0, 0), (-51, 49)}


def test_a_mixed_team_seats_one_of_each():
    seen = set()

    def named(name):
        return lambda view: seen.add((name, view.seat)) or casual(view)

    arena.play([(named("a"), named("b")), (named("c"), named("d"))], DEFAULT_RULES, 1, 0, whole_game=False)
    assert seen == {("a", 0), ("c", 1), ("b", 2), ("d", 3)}


@pytest.mark.parametrize(
    ("rules", "lead"), [(Rules(), 23), (Rules(bag_limit=None), 53), (Rules(bag_limit=2, bag_penalty=50), -22)]
)
def test_a_bag_is_charged_its_share_of_the_penalty_once(rules, lead):
    ours = Tally(hands=1, points=3, penalty_points=-50, bags=3)
    deals = [(ours, Tally(hands=1, points=points)) for points in (-10, 10)]
    assert arena.lead_per_hand(deals, rules) == pytest.approx((lead, 10))


def test_a_gain_over_a_baseline_cancels_the_luck_that_both_matches_share():
    def match(*leads):
        return [(Tally(hands=1, points=lead), Tally(hands=1)) for lead in leads]

    assert arena.gain_per_hand(match(104, -94), match(100, -100), Rules()) == pytest.approx((5, 1))


def test_a_draw_is_half_a_win():
    pairs = [(Tally(games=2, wins=1), Tally(games=2)), (Tally(games=2, wins=1), Tally(games=2, wins=1))]
    assert arena.win_share(pairs) == pytest.approx((0.625, 0.125))


@pytest.mark.parametrize(("wins", "interval"), [(8, (0.4902, 0.9433)), (10, (0.7225, 1)), (0, (0, 0.2775))])
def test_wilsons_interval(wins, interval):
    assert arena.win_interval(Tally(games=10, wins=wins)) == pytest.approx(interval, abs=1e-4)
