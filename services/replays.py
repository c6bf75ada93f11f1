"""A game's finished hands, read back from its log. The hand in play is never among them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from engine.cards import CARD_NAMES, SEATS
from engine.events import BidMade, Dealt, Played
from engine.reducer import play_cards
from engine.scoring import Standing
from engine.state import State, new_hand
from schemas.base import Json
from schemas.replays import FORMAT, FORMAT_VERSION
from schemas.rules import rules_json
from schemas.scores import by_seat, by_team, result_json, team_json
from schemas.states import hands_json
from services.drafts import load_game
from services.errors import NotFound
from services.wiring import Services
from store.game import Game, rewind
from store.records import Moved, Record, Scored, Undone


class Mark(NamedTuple):
    step: int
    type: str
    level: str | None = None


class FinishedHand(NamedTuple):
    state: State
    marks: tuple[Mark, ...]
    own_steps: frozenset[int]  # the moves that a person chose


def finished_hands(services: Services, game_id: str) -> tuple[Game, list[FinishedHand]]:
    game = load_game(services, game_id)
    return game, list(hands_in(game, services.games.all_records(game)))


def replay_step(services: Services, game: Game, hand_number: int, step: int) -> State:
    count = game.standing.hand_number - 1
    if not 1 <= hand_number <= count:
        raise NotFound(f"The finished hands are 1 to {count}." if count else "No hand of this game has finished.")
    hand = next(islice(hands_in(game, services.games.all_records(game)), hand_number - 1, None))
    return rewind(hand.state, step)


def hands_in(game: Game, records: Iterable[Record]) -> Iterator[FinishedHand]:
    standing, people = Standing(game.setup.rules), game.people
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
                own = (step for step, moved in enumerate(moves) if moved.move.seat in people and not moved.stand_in)
                yield FinishedHand(state, tuple(_marks(moves, undos)), frozenset(own))
                assert state.result
                standing = state.result.after


def _played_out(standing: Standing, dealt: Dealt, moves: list[Moved]) -> State:
    bids = {moved.move.seat: moved.move.bid for moved in moves if isinstance(moved.move, BidMade)}
    state = new_hand(standing, dealt.dealer, dealt.hands)._replace(bids=tuple(bids[seat] for seat in range(4)))
    return play_cards(state, [moved.move.card for moved in moves if isinstance(moved.move, Played)])


def _marks(moves: list[Moved], undos: set[int]) -> Iterator[Mark]:
    for step, moved in enumerate(moves):
        if step in undos:
            yield Mark(step, "undo")
        if moved.stand_in:
            yield Mark(step, "stand_in")
        if moved.fallback:
            yield Mark(step, "fallback", moved.fallback)


def replay_json(game: Game, hands: list[FinishedHand]) -> Json:
    result = game.hand.result
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": game.id,
        "rules": rules_json(game.setup.rules),
        "seats": by_seat({"kind": seat.kind, "name": seat.name, "level": seat.level} for seat in game.seats),
        "hands": [_hand_json(hand) for hand in hands],
        "scores": by_team(game.standing.scores),
        "winner": team_json(result.winner) if result else None,
        "end_reason": result.end_reason if result else None,
    }


def _hand_json(hand: FinishedHand) -> Json:
    state = hand.state
    assert state.result
    return {
        "dealer": SEATS[state.dealer],
        "deal": hands_json(state.played),
        "bids": by_seat(state.bids),
        "plays": [CARD_NAMES[card] for card in state.plays],
        "marks": [{name: value for name, value in mark._asdict().items() if value is not None} for mark in hand.marks],
        "result": result_json(state.result),
    }
