"""Sharp's choice: the network's preference, revised by as much search as the effort allows."""

import hashlib
from functools import cache

import numpy as np

from engine.bots.sharp.inference import WEIGHTS_FILE, Networks, shipped_networks
from engine.bots.sharp.jit import Array, one_process_at_a_time
from engine.bots.sharp.moves import history_rows
from engine.bots.sharp.outcomes import Playouts
from engine.bots.sharp.plans import QUICK_LOOK, TO_THE_END, Plan, plan_for
from engine.bots.sharp.rows import BIDDING, NIL_VALUE, PHASE
from engine.bots.sharp.search import Search
from engine.cards import members
from engine.legality import NIL
from engine.position import build_state
from engine.rules import Rules
from engine.scoring import Standing
from engine.view import SeatView, movers_view

# Training seldom met a Nil worth less than the first of these, and the bidder overrates one.
_FAMILIAR_NIL_VALUES = (50, 100)
_STEEPENING = 2  # the bidder also underrates how much the value matters
# The parts of engine/bots that take no part in Sharp's choice.
_OTHER_BOT_CODE = ("casual", "regular", "reason", "decision")


@cache
def version() -> str:
    """A hash of all that decides a move: the weights, the search, and the filters that every level shares."""
    bots = WEIGHTS_FILE.parents[1]
    sources = [path for path in bots.rglob("*.py") if not path.relative_to(bots).parts[0].startswith(_OTHER_BOT_CODE)]
    texts = (path.read_text("utf-8").encode() for path in sorted(sources))
    weights = (path.read_bytes() for path in sorted(WEIGHTS_FILE.parent.glob("*.npz")))
    return hashlib.sha256(b"".join([*weights, *texts])).hexdigest()[:12]


def rank(view: SeatView, options: int, seed: int, effort: int, plan: Plan | None = None) -> list[tuple[int, float]]:
    """The distinct moves in the mask `options`, best first, each with its value in points relative to the best."""
    networks, plan = shipped_networks(view.table.standing.rules), plan or plan_for(view)
    row = history_rows(view.table)[-1]
    moves, scores = _scored(networks, row, options)
    order = np.argsort(-scores, kind="stable")
    moves, values = moves[order], plan.points_per_score * (scores[order] - scores.max()).astype(np.float64)
    searched = _bids_near_the_best(moves, plan) if row[PHASE] == BIDDING else np.full(len(moves), True)
    effort = effort if plan.work_share else 0
    if effort and plan.screened and searched.sum() > 1:
        # Another seed, or the lucky deals that made a move look promising would favour it again in the search.
        searched[searched] = Search(networks, view, seed + 1, QUICK_LOOK).promising(moves[searched], effort)
        searched[0] = True
    if effort and searched.sum() > 1:
        values[searched] = Search(networks, view, seed, plan).revise(moves[searched], values[searched], effort)
    order = np.argsort(-values, kind="stable")
    values = np.round(values - values.max(), 1) + 0.0  # adding zero turns -0.0 into 0.0
    return [(int(moves[index]), float(values[index])) for index in order]


def _scored(networks: Networks, row: Array, options: int) -> tuple[Array, Array]:
    low, high = _FAMILIAR_NIL_VALUES
    if row[PHASE] != BIDDING or row[NIL_VALUE] >= low:
        (moves,), (scores,), _ = networks.preferences(row[None], options)
        return moves[moves >= 0], scores[moves >= 0]
    # Nil's lead over the best number is linear in what Nil is worth, so two familiar values give it at any other.
    rows = np.tile(row, (2, 1))
    rows[:, NIL_VALUE] = low, high
    (moves, _), scores, _ = networks.preferences(rows, options)
    moves, scores = moves[moves >= 0], scores[:, moves >= 0]
    if moves[0] == NIL and len(moves) > 1:
        at_low, at_high = scores[:, 0] - scores[:, 1:].max(axis=1)
        scores[0, 0] -= _STEEPENING * max(at_high - at_low, 0) * (low - row[NIL_VALUE]) / (high - low)
    return moves, scores[0]


def _bids_near_the_best(bids: Array, plan: Plan) -> Array:
    """Which of the bids, given best first, to search: Nil, and those around the best number."""
    best_number = bids[(bids != NIL).argmax()]
    near: Array = (bids == NIL) | (abs(bids - best_number) <= plan.bids_around)
    return near


def warm() -> None:
    """Loads the weights and every kernel, by searching and playing out a made-up hand."""
    view = movers_view(build_state(Standing(), 0, {2: range(0, 52, 4)}, dict.fromkeys(range(4), 3), [1]))
    shipped_networks(Rules(partners=False))
    with one_process_at_a_time():
        for tricks_ahead in (1, TO_THE_END):
            rank(view, view.legal, 0, 1, plan_for(view)._replace(screened=False, tricks_ahead=tricks_ahead))
        Playouts(view, 0).sample(members(view.legal)[:1], 1)
