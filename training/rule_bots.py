"""Seats Casual and Regular at training tables."""

from engine import bots
from engine.bots.sharp.jit import Array
from engine.bots.sharp.rows import BAGS, DEALER, HAND, HAND_NUMBER, SCORE, SIDE_COUNT
from engine.reducer import apply, play_cards
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import State, move_number, new_hand
from engine.view import movers_view


class RuleBots:
    """Keeps an engine state for each table with a rule bot, caught up only when that bot must choose."""

    def __init__(self, opening_rows: Array, rules: list[Rules]) -> None:
        self._opening_rows, self._rules = opening_rows, rules
        self._states: dict[int, State] = {}

    def move(self, table: int, level: str, moves_so_far: list[int]) -> int:
        state = self._states.get(table) or self._opening_state(table)
        while state.step < len(moves_so_far) and state.phase != "playing":
            state = apply(state, state.action_for(moves_so_far[state.step]))
        if cards := moves_so_far[state.step :]:
            state = play_cards(state, cards)
        self._states[table] = state
        return move_number(bots.choose(movers_view(state), level))

    def _opening_state(self, table: int) -> State:
        row = self._opening_rows[table].tolist()
        scores, bags = (tuple(row[at : at + row[SIDE_COUNT]]) for at in (SCORE, BAGS))
        standing = Standing(self._rules[table], scores, bags, row[HAND_NUMBER])
        return new_hand(standing, row[DEALER], tuple(row[HAND : HAND + 4]))
