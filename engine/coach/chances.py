"""How the chance of winning moved through a finished hand, for someone who sees all four hands."""

from typing import NamedTuple

from engine.cards import seat_after
from engine.state import State

_PLAYOUTS = 100


class ChanceAfterTrick(NamedTuple):
    hand_number: int
    trick: int
    step: int  # the hand's actions so far
    probabilities: tuple[float, ...]  # that each side wins the game


def chance_after_trick(state: State) -> ChanceAfterTrick:
    """`state` has all four hands, and its last card finished a trick."""
    return ChanceAfterTrick(state.standing.hand_number, sum(state.tricks_won), state.step, _chances(state))


def _chances(state: State) -> tuple[float, ...]:
    from engine.bots.sharp.outcomes import chance_of_winning, play_out

    result = state.result
    if result is None:
        outcomes = play_out(state, _PLAYOUTS, 0)
        return tuple((outcomes.weights @ outcomes.winning[0] / outcomes.weights.sum()).tolist())
    if result.places is None:
        return tuple(chance_of_winning(result.after, seat_after(state.dealer)))
    return tuple((place == 1) / result.places.count(1) for place in result.places)
