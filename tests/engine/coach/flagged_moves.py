"""Moves from Casual's games that a review flagged. They are stored, since finding them takes minutes.

`python -m tests.engine.coach.flagged_moves` finds them afresh.
"""

import json
from itertools import count, islice
from pathlib import Path

from engine.bots import choose
from engine.bots.sharp.outcomes import Playouts
from engine.coach.comparison import comparison_of
from engine.coach.review import grade_move
from engine.dealing import deal, deal_next
from engine.reducer import apply
from engine.rules import PRESETS, Rules
from engine.scoring import Standing
from engine.state import move_number
from engine.view import movers_view

_FILE = Path(__file__).parents[2] / "fixtures" / "coach" / "flagged-moves.jsonl"
_TABLES = [{}, {"blind_nil": True, "nil_pass": 2}, {}, PRESETS["jokers"], {}, PRESETS["whiz"], PRESETS["suicide"]]
_TABLES += [PRESETS["cutthroat"]] * 2
_WANTED = 280


def flagged_moves():
    """Each as the state before it, the better move, and the move that Casual chose."""
    for line in _FILE.read_text().splitlines():
        rules, scores, bags, hand_number, dealer, seed, moves, better_by_step = json.loads(line)
        state = deal(Standing(Rules(**rules), tuple(scores), tuple(bags), hand_number), dealer, seed)
        for step, move in enumerate(moves):
            if str(step) in better_by_step:
                yield state, state.action_for(better_by_step[str(step)]), state.action_for(move)
            state = apply(state, state.action_for(move))


def _looks_costly(view, action):
    """A quick first look, to save grading every move."""
    moves = [move_number(choose(view, "sharp", effort=0)), move_number(action)]
    return moves[0] != moves[1] and comparison_of(view, Playouts(view, 2).sample(moves, 30)).cost > 7


def _reviewed_hands():
    for seed in count():
        rules = _TABLES[seed % len(_TABLES)] | {"target_score": 300}
        state = deal(Standing(Rules(**rules)), seed % 4, seed)
        while state:
            better_by_step = {}
            while not state.over:
                action = choose(view := movers_view(state), "casual")
                if _looks_costly(view, action) and (graded := grade_move(view, action)).grade not in ("best", "fine"):
                    better_by_step[state.step] = move_number(graded.best)
                state = apply(state, action)
            moves = [move_number(action) for action in islice(state.actions(), max(better_by_step, default=-1) + 1)]
            yield [rules, *state.standing[1:], state.dealer, seed, moves, better_by_step]
            state = deal_next(state, seed)


if __name__ == "__main__":
    lines, found, hands = [], 0, _reviewed_hands()
    while found < _WANTED:
        hand = next(hands)
        found += len(hand[-1])
        lines += [json.dumps(hand, separators=(",", ":")) + "\n"] * bool(hand[-1])
    _FILE.write_text("".join(lines))
