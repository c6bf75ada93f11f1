"""Fetches the finished hands of a stored game."""

from collections.abc import Iterator, Sequence
from itertools import islice

from marshmallow import ValidationError

from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Game
from engine.hosted.hands import rewind
from engine.hosted.records import Record, Scored
from engine.scoring import standing_after
from engine.state import State
from services.errors import NotFound
from services.runtime.fairness import give_way
from services.runtime.wiring import Services


def _whole_log(services: Services, game: Game) -> Iterator[Record]:
    """Every record. Other requests get a turn after each hand, so that a long game does not hold them up."""
    for record in services.games.all_records(game):
        yield record
        if isinstance(record.fact, Scored):
            give_way()


def hand_ends(services: Services, game: Game) -> list[int]:
    """The seq at which each finished hand was scored."""
    return [seq for seq, _, fact in _whole_log(services, game) if isinstance(fact, Scored)]


def finished_hand(services: Services, game: Game, ends: Sequence[int], index: int) -> FinishedHand:
    """One hand, from its own stretch of the log. `ends` is what `hand_ends` gave."""
    if index == 0:
        return next(hands_in(game, services.games.records(game, 0, ends[0])))
    after = ends[index - 1] - 1
    (_, _, scored), *records = services.games.records(game, after, ends[index] - after)
    assert isinstance(scored, Scored)
    standing = standing_after(game.setup.rules, scored.lines, scored.hand_number)
    return next(hands_in(game, records, standing))


def replay_step(services: Services, game: Game, hand_number: int, step: int) -> State:
    first, last = game.setup.standing.hand_number, game.standing.hand_number - 1
    if not first <= hand_number <= last:
        finished = f"The finished hands are {first} to {last}."
        raise NotFound(finished if game.hands_finished else "No hand of this game has finished.")
    hand = next(islice(hands_in(game, _whole_log(services, game)), hand_number - first, None))
    if step > hand.state.step:
        raise ValidationError({"step": [f"Must be a whole number from 0 to {hand.state.step}, not {step}."]})
    return rewind(hand.state, step)
