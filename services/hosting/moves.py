"""A person's moves, and taking them back."""

from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import NamedTuple

from engine.cards import SEAT_NAMES
from engine.errors import GameIsOver
from engine.events import Dealt, GameOver, Looked, TrickWon
from engine.hosted.game import MAX_EVENTS, Game
from engine.hosted.hands import action_of
from engine.hosted.records import Fact, Moved, Record, Scored, SeatChanged, StatusChanged, Undone
from engine.state import Action, Pass
from schemas.actions import action_json
from schemas.views import view_json
from services.errors import CannotUndo, Forbidden, GameNotStarted, NotYourTurn, StaleVersion
from services.hosting.drafts import Draft, change
from services.hosting.tokens import seat_of
from services.hosting.turns import play_quick_turns
from services.runtime.wiring import Services

_LONGEST_APPEND = 6  # a return, a resumption, a card, its trick, the score, and the next deal or the end
_LONGEST_WAIT = 200  # more records than the CPUs can add between two turns of one person
_LOG_IS_FULL = f"This game has reached its limit of {MAX_EVENTS} events, and takes only moves."


class Outcome(NamedTuple):
    """What a request did, and the seat that may see it."""

    game: Game
    seat: int | None
    records: list[Record]


def act(
    services: Services, game_id: str, token: str | None, action: Action, version: int, *, with_cpu_moves: bool = False
) -> Outcome:
    """`with_cpu_moves` adds the quick CPU moves that follow to the same save, which spares a job."""

    def is_this_move(fact: Fact, seat: int) -> bool:
        if not isinstance(fact, Moved) or fact.move.seat != seat or fact.stand_in:
            return False
        # Compared as they are written, since a promoted deuce is stored under another number than it is read with.
        return action_json(action_of(fact.move)) == action_json(action)

    def move(draft: Draft, seat: int) -> None:
        require_turn(draft.game, seat)
        draft.set_away(seat, False)
        draft.move(action)
        draft.deal_if_needed()
        if with_cpu_moves:
            play_quick_turns(draft)

    return _once(services, game_id, token, version, move, is_this_move, with_cpu_moves)


def undo(services: Services, game_id: str, token: str | None, version: int) -> Outcome:
    """Goes back to the seat's latest bid, pass or card in this hand, whether the person or a stand-in chose it."""

    def take_back(draft: Draft, seat: int) -> None:
        game = draft.game
        if not game.setup.undo:
            raise CannotUndo("This table was created with `undo: false`.")
        if game.solo_seat != seat:
            raise CannotUndo("Undo is only for games that were created with one person.")
        if game.over:
            raise CannotUndo(f"The game is {game.status}, so its moves stand.")
        if not game.undo_points and game.hand.had_blind_choice(seat) and not game.hand.is_face_down(seat):
            raise CannotUndo("You have seen your cards, and undo never goes back past that.")
        if not game.undo_points:
            raise CannotUndo("You have no bid or card to take back in this hand.")
        if game.version >= MAX_EVENTS:
            raise CannotUndo(_LOG_IS_FULL)
        step, to_seq = _start_of_latest_move(game)
        draft.set_away(seat, False)
        draft.add(Undone(seat, to_seq, step))

    return _once(services, game_id, token, version, take_back, lambda fact, _seat: isinstance(fact, Undone))


def _start_of_latest_move(game: Game) -> tuple[int, int]:
    """The undo point to go back to. A pass of several cards is one move to a player, though each card is an action."""
    actions = game.hand.actions()
    passes = [point for point in game.undo_points if isinstance(actions[point[0]], Pass)]
    return passes[0] if game.undo_points[-1] in passes else game.undo_points[-1]


def require_unfinished(game: Game) -> None:
    if game.over:
        raise GameIsOver(f"The game is {game.status}.")


def require_in_play(game: Game) -> int:
    """The seat on turn."""
    require_unfinished(game)
    if game.turn is None:
        missing = "every open seat has been taken" if game.open_seats else "everyone has accepted the rematch"
        raise GameNotStarted(f"The game starts once {missing}.")
    return game.turn


def require_room_in_log(game: Game) -> None:
    if game.version >= MAX_EVENTS:
        raise Forbidden(_LOG_IS_FULL)


def require_turn(game: Game, seat: int) -> None:
    if (turn := require_in_play(game)) != seat:
        raise NotYourTurn(f"It is {SEAT_NAMES[turn]}'s turn, and you are {SEAT_NAMES[seat]}.")


def _once(
    services: Services,
    game_id: str,
    token: str | None,
    version: int,
    edit: Callable[[Draft, int], None],
    is_same: Callable[[Fact, int], bool],
    with_cpu_moves: bool = False,
) -> Outcome:
    """Makes a change at `version`. If the log shows that same change there already, answers as it did then."""

    def attempt(draft: Draft) -> tuple[int, list[Record]]:
        game = draft.game
        seat = seat_of(game, token)
        if version == game.version:
            edit(draft, seat)
            return seat, draft.records
        earlier = _request_at(services, game, version, seat)
        if any(is_same(record.fact, seat) for record in earlier):
            return seat, earlier + _cpu_moves_after(services, game, earlier[-1].seq) if with_cpu_moves else earlier
        raise StaleVersion(
            f"The game is at version {game.version}, not {version}. Decide again from `view`.",
            view=view_json(game, seat, services.settings.abandon_seconds),
        )

    draft, (seat, records) = change(services, game_id, attempt)
    return Outcome(draft.game, seat, records)


def _cpu_moves_after(services: Services, game: Game, seq: int) -> list[Record]:
    """The records from there until a person next moved."""

    def is_a_persons_move(fact: Fact) -> bool:
        moved = isinstance(fact, Moved) and fact.move.seat in game.people and not fact.stand_in
        return moved or isinstance(fact, Undone)

    following = services.games.records(game, seq, min(_LONGEST_WAIT, game.version - seq))
    return list(takewhile(lambda record: not is_a_persons_move(record.fact), following))


def _request_at(services: Services, game: Game, version: int, seat: int) -> list[Record]:
    """The records that one request by `seat` could have appended at `version`."""
    following = services.games.records(game, version, min(_LONGEST_APPEND, game.version - version))
    together = [record for record in following if record.at == following[0].at]
    coming_back = (SeatChanged(seat, game.seats[seat]._replace(away=False)), StatusChanged("active"))
    rest = list(dropwhile(lambda record: record.fact in coming_back, together))
    effects = list(
        takewhile(lambda record: isinstance(record.fact, Looked | TrickWon | Scored | GameOver | Dealt), rest[1:])
    )
    return together[: len(together) - len(rest) + 1 + len(effects)]
