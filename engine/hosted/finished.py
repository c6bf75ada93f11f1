"""A game's finished hands, read back from its records. The hand in play is never among them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.events import Dealt, Played
from engine.hosted.fair_deals import Cuts
from engine.hosted.game import Game
from engine.hosted.hands import action_of
from engine.hosted.records import Moved, Record, Scored, Undone
from engine.reducer import apply, play_cards
from engine.scoring import Standing
from engine.state import State, new_hand


class Mark(NamedTuple):
    step: int
    type: str
    level: str | None = None


class FinishedHand(NamedTuple):
    state: State
    marks: tuple[Mark, ...]
    own_steps: frozenset[int]  # the moves that a person chose
    cuts: Cuts


def hands_in(game: Game, records: Iterable[Record], standing: Standing | None = None) -> Iterator[FinishedHand]:
    """`standing` is for records that start later than the game does, between two hands."""
    standing, people = standing or game.setup.standing, game.people
    moves: list[Moved] = []
    undos: set[int] = set()
    for _, _, fact in records:
        match fact:
            case Moved():
                moves.append(fact)
            case Dealt():
                dealt, moves, undos = fact, [], set()
            case Undone(step=step):
                moves, undos = moves[:step], {earlier for earlier in undos if earlier < step} | {step}
            case Scored():
                state = _played_out(standing, dealt, moves)
                chosen = list(enumerate(moves))[game.setup.given_steps(standing.hand_number) :]
                own = (step for step, moved in chosen if moved.move.seat in people and not moved.stand_in)
                yield FinishedHand(state, tuple(_marks(moves, undos)), frozenset(own), dealt.cuts)
                assert state.result
                standing = state.result.after


def _played_out(standing: Standing, dealt: Dealt, moves: list[Moved]) -> State:
    state = new_hand(standing, dealt.dealer, dealt.hands)
    for moved in moves[:-52]:
        state = apply(state, action_of(moved.move))
    return play_cards(state, [moved.move.card for moved in moves if isinstance(moved.move, Played)])


def _marks(moves: list[Moved], undos: set[int]) -> Iterator[Mark]:
    for step, moved in enumerate(moves):
        if step in undos:
            yield Mark(step, "undo")
        if moved.stand_in:
            yield Mark(step, "stand_in")
        if moved.fallback:
            yield Mark(step, "fallback", moved.fallback)
