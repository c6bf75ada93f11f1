import numpy as np
import pytest

from engine.bots import choose
from engine.bots.sharp import player
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.plans import TO_THE_END, plan_for
from engine.bots.sharp.search import Sample, Search
from engine.dealing import deal
from engine.reducer import apply
from engine.scoring import Standing
from engine.view import movers_view


def view_after(plays, seed):
    state = deal(Standing(), 0, seed)
    while len(state.plays) < plays:
        state = apply(state, choose(movers_view(state), "sharp", effort=0))
    return movers_view(state)


@pytest.mark.parametrize("plays", [16, 28])
def test_a_stated_error_covers_the_spread_between_samples(plays):
    spreads, errors = [], []
    for view in (view_after(plays, seed) for seed in range(10)):
        moves = np.array([move for move, _ in player.rank(view, view.legal, 0, 0)[:2]])
        search = Search(shipped_networks(), view, 1, plan_for(view)._replace(tricks_ahead=TO_THE_END))
        gains, stated = np.array([search.sample(moves, 32).gains_over(0) for _ in range(12)])[..., -1].T
        spreads.append(gains.var(ddof=1))
        errors.append(np.mean(stated**2))
    assert 0.5 < np.sqrt(sum(spreads) / sum(errors)) < 1.25


def test_weight_heaped_on_a_few_draws_brings_no_more_certainty():
    worths = np.array([[0.0, 0, 0, 0], [10, -10, 30, -30]])

    def error(weight, overlap):
        return Sample(np.full(4, weight), np.full(4, overlap), worths).gains_over(0)[1][1]

    assert error(weight=25, overlap=25) == pytest.approx(error(weight=1, overlap=1))
    assert error(weight=25, overlap=1) < error(weight=1, overlap=1) / 4
