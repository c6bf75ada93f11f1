"""Engine states and ids from which the examples in the OpenAPI file are written."""

from engine.cards import EAST
from engine.dealing import deal
from engine.reducer import apply
from engine.scoring import Standing
from engine.state import Bid, State

# api/docs/start.js repeats the four ids, and the invite code in `game_examples`.
PATH_EXAMPLES = {
    "game_id": "m4qz7xw2c6hkr5tnb3vje2ya",
    "simulation_id": "b6tx3kq7nd2wye5hra4cjz3m",
    "ticket_id": "t5hw2nq6zk3cxb7rd4vjy2ma",
    "contest_id": "c3nv6ra2xk7tqe4wzb5hdy2j",
    "pool": "ranked",
    "hand_number": 1,
    "seat": "N",
    "player": "user-17",
}

SEED = 7
DEALT_HAND = deal(Standing(), EAST, SEED)


def _after(steps: int) -> State:
    """Everyone bids 3, then plays the lowest card allowed."""
    state = DEALT_HAND
    while state.step < steps:
        state = apply(state, Bid(3) if state.bidding else (state.legal_actions() or [])[-1])
    return state


MID_HAND = next(state for state in map(_after, range(9, 56)) if state.turn == DEALT_HAND.turn)  # South to play
FINISHED_HAND = _after(56)
