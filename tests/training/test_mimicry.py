import numpy as np

from engine import bots
from engine.bots.sharp.inference import shipped_networks
from engine.bots.sharp.moves import history_rows
from engine.cards import suit_of
from engine.dealing import deal
from engine.reducer import apply
from engine.scoring import Standing
from engine.state import move_number
from engine.view import movers_view
from training.mimicry import mimic_bids, mimic_cards


def test_a_lesson_marks_the_move_made_or_the_card_that_stands_for_it():
    states, moves = [deal(Standing(), 0, 1)], []
    while not states[-1].over:
        action = bots.choose(movers_view(states[-1]), "casual")
        moves.append(move_number(action))
        states.append(apply(states[-1], action))
    rows, moves = np.stack([history_rows(state)[-1] for state in states[:-1]]), np.array(moves)
    options = shipped_networks().preferences(rows).moves

    bids = mimic_bids(rows, moves)
    assert bids.bids[bids.importance > 0].tolist() == moves[:4].tolist()

    cards = mimic_cards(rows, options, moves)
    marked = options[4:, :13][cards.tried].tolist()
    assert len(marked) == 52
    assert marked != moves[4:].tolist()
    for state, card, played in zip(states[4:], marked, moves[4:].tolist(), strict=False):
        between = range(min(card, played), max(card, played))
        assert suit_of(card) == suit_of(played)
        assert not any(state.hands[seat] >> each & 1 for each in between for seat in range(4) if seat != state.turn)
