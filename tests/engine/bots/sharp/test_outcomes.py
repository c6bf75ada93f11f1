import random

import numpy as np
import pytest

from engine.bots.sharp.outcomes import Playouts, chance_of_winning, play_out
from engine.cards import members
from engine.notation import parse_cards
from engine.rules import PRESETS, Rules
from engine.scoring import Standing, score_hand
from engine.view import movers_view
from tests.engine.helpers import cards, position, random_hand, random_variant_rules, reshuffled


def test_every_legal_move_ends_in_the_score_that_the_engine_gives():
    rng = random.Random(1)
    for _ in range(25):
        states = random_hand(rng, random_variant_rules(rng))[:-1]
        for state in (rng.choice(states[:10]), rng.choice(states)):
            view = movers_view(state)
            outcomes = Playouts(view, 1).sample(members(view.legal), 4)
            hidden_changed = Playouts(movers_view(reshuffled(rng, state, view.seat)), 1).sample(outcomes.moves, 4)
            np.testing.assert_equal(tuple(outcomes), tuple(hidden_changed))
            assert outcomes.weights.sum() == 4
            assert (outcomes.tricks.sum(axis=2) == 13).all()
            if state.bidding:
                continue
            for at in np.ndindex(outcomes.worth.shape):
                result = score_hand(state.standing, state.bids, outcomes.tricks[at].tolist(), state.blind)
                assert outcomes.points[at].tolist() == [lines.total for lines in result.lines]
                assert outcomes.game_over[at] == bool(result.end_reason)


def test_a_simulated_player_takes_the_trick_that_makes_its_contract():
    """East plays last and needs one trick. If it ducks South's ten, the ace and king set it."""
    plays = (
        "3D QD 8D KD 4C 2C KC 6C 2H KH TH 3H AC TC QC JC AD 9D 4D 2D "
        "7D 5D 8C QH 9H JH 4H 3C 8H 5H 8S 9S TD 6D 6H 5C JD 3S 7H 7C"
    )
    view = movers_view(position({"S": "AS KS TS"}, (0, 1, 7, 1), plays, first="W"))
    outcomes = Playouts(view, 1).sample(parse_cards("TS"), 200)
    east_has_queen = outcomes.hands[:, 1] & cards("QS") != 0
    assert east_has_queen.sum() > 20
    assert outcomes.contract_made[0, east_has_queen, 1].all()


def test_known_hands_are_played_out_in_various_ways_to_their_one_end():
    states = random_hand(random.Random(1), Rules())
    assert len(np.unique(play_out(states[4], 50, 1).tricks[0], axis=0)) > 1
    assert (play_out(states[-5], 3, 1).tricks == states[-1].tricks_won).all()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_chance_of_winning_grows_with_the_lead(preset):
    rules = Rules(**PRESETS[preset])
    sides, level = len(rules.sides.names), rules.target_score // 2
    standings = (
        Standing(rules, (int(share * level), *[level] * (sides - 1)), hand_number=5)
        for share in (0, 0.64, 1, 1.36, 1.92)
    )
    chances = [chance_of_winning(standing, 0)[0] for standing in standings]
    assert chances == sorted(chances)
    assert chances[2] == pytest.approx(1 / sides, abs=0.04)


def test_a_team_just_far_enough_behind_for_blind_nil_is_better_off_than_one_a_little_closer():
    # In 2,000 games from each score, the networks won 53% from 100 behind and 45% from 90 behind.
    rules = Rules(**PRESETS["blind_nil"])
    may, may_not = (chance_of_winning(Standing(rules, (score, 250), hand_number=5), 0)[0] for score in (150, 160))
    assert (may, may_not) == pytest.approx((0.53, 0.45), abs=0.06)
    assert may > may_not
