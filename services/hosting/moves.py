"""A person's bids, cards and undos, and the position that a hint is for."""

from collections.abc import Callable
from itertools import dropwhile, takewhile
from typing import NamedTuple

from engine.cards import SEAT_NAMES
from engine.errors import GameIsOver
from engine.events import Dealt, GameOver, Looked, TrickWon
from engine.hosted.game import MAX_EVENTS, Game, action_of
from engine.hosted.records import Fact, Moved, Record, Scored, SeatChanged, StatusChanged, Undone
from engine.state import Action
from engine.view import SeatView, movers_view
from schemas.actions import action_json
from schemas.views import view_json
from services.errors import CannotUndo, GameNotStarted, HintsDisabled, NotYourTurn, StaleVersion
from services.hosting.drafts import Draft, change, load_game
from services.hosting.tokens import seat_of
from services.runtime.wiring import Services

_LONGEST_APPEND = 6  # a return, a resumption, a card, its trick, the score, and the next deal or the end


class Outcome(NamedTuple):
    """What a seat's request did."""

    game: Game
    seat: int
    records: list[Record]


def act(services: Services, game_id: str, token: str | None, action: Action, version: int) -> Outcome:
    def is_this_move(fact: Fact, seat: int) -> bool:
        if not isinstance(fact, Moved) or fact.move.seat != seat or fact.stand_in:
            return False
        # Compared as they are written, since a promoted deuce is stored under another number than it is read with.
        return action_json(action_of(fact.move)) == action_json(action)

    def move(draft: Draft, seat: int) -> None:
        _require_turn(draft.game, seat)
        draft.set_away(seat, False)
        draft.move(action)
        draft.deal_if_needed()

    return _once(services, game_id, token, version, move, is_this_move)


def undo(services: Services, game_id: str, token: str | None, version: int) -> Outcome:
    """Goes back to the seat's latest bid or card in this hand, whether the person or a stand-in chose it."""

    def take_back(draft: Draft, seat: int) -> None:
        game = draft.game
        if game.solo_seat != seat:
            raise CannotUndo("Undo is only for games that were created with one person.")
        if game.over:
            raise CannotUndo(f"The game is {game.status}, so its moves stand.")
        if not game.undo_points and game.hand.had_blind_choice(seat) and not game.hand.is_face_down(seat):
            raise CannotUndo("You have seen your cards, and undo never goes back past that.")
        if not game.undo_points:
            raise CannotUndo("You have no bid or card to take back in this hand.")
        if game.version >= MAX_EVENTS:
            raise CannotUndo(f"This game has reached its limit of {MAX_EVENTS} events, and takes only moves.")
        step, to_seq = game.undo_points[-1]
        draft.set_away(seat, False)
        draft.add(Undone(seat, to_seq, step))

    return _once(services, game_id, token, version, take_back, lambda fact, _seat: isinstance(fact, Undone))


def hint_position(services: Services, game_id: str, token: str | None) -> tuple[SeatView, str]:
    """What the caller's seat can see, and the table's level."""
    game = load_game(services, game_id)
    seat = seat_of(game, token)
    if not game.setup.hints:
        raise HintsDisabled("This table was created with `hints: false`.")
    _require_turn(game, seat)
    return movers_view(game.hand), game.setup.level


def require_unfinished(game: Game) -> None:
    if game.over:
        raise GameIsOver(f"The game is {game.status}.")


def _require_turn(game: Game, seat: int) -> None:
    require_unfinished(game)
    if game.turn is None:
        raise GameNotStarted("The game starts once every open seat has been taken.")
    if game.turn != seat:
        raise NotYourTurn(f"It is {SEAT_NAMES[game.turn]}'s turn, and you are {SEAT_NAMES[seat]}.")


def _once(
    services: Services,
    game_id: str,
    token: str | None,
    version: int,
    edit: Callable[[Draft, int], None],
    is_same: Callable[[Fact, int], bool],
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
            return seat, earlier
        raise StaleVersion(
            f"The game is at version {game.version}, not {version}. Decide again from `view`.",
            view=view_json(game, seat),
        )

    draft, (seat, records) = change(services, game_id, attempt)
    return Outcome(draft.game, seat, records)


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
