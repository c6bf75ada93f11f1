"""Checks that a log from outside is one that this service could have written."""

from collections.abc import Iterable

from engine.bots import LEVELS
from engine.cards import DECK
from engine.errors import IllegalAction
from engine.events import Dealt, GameOver, TrickWon
from engine.hosted.game import Game, consequences, evolve
from engine.hosted.records import (
    Fact,
    Moved,
    Occupant,
    Record,
    Rematch,
    Scored,
    SeatChanged,
    Setup,
    StatusChanged,
    Undone,
)
from schemas.games import GAME_ID, MAX_TURN_SECONDS, SEAT_KINDS
from schemas.replays import FALLBACKS
from store.errors import DamagedGame

_LATEST_TIME = 10**13  # the year 2286, past which listings would not sort
_NEXT_STATUSES = {
    "waiting": ("active", "abandoned"),
    "active": ("paused", "abandoned"),
    "paused": ("active", "abandoned"),
}


def audit(game: Game, records: Iterable[Record]) -> Game:
    """The game that `records` lead to from a new one. Raises DamagedGame, naming the first entry at fault."""
    if not _is_sound_setup(game.setup):
        raise DamagedGame("The setup has a value that is out of range.")
    owed: list[Fact] = []  # the trick, score and end that the last move brought
    for record in records:
        fits = record.fact == owed.pop(0) if owed else _can_happen(game, record.fact)
        if not fits or not game.updated <= record.at < _LATEST_TIME:
            raise DamagedGame(f"Entry {record.seq} of the log cannot follow the entries before it.")
        try:
            game = evolve(game, record)
        except IllegalAction as error:
            raise DamagedGame(f"Entry {record.seq} of the log is an illegal move. {error}") from None
        if isinstance(record.fact, Moved):
            owed = consequences(game.hand)
    if owed or not (game.over or (bool(game.open_seats) if game.status == "waiting" else _is_in_play(game))):
        raise DamagedGame(f"The log is cut short after entry {game.version}.")
    return game


def _is_in_play(game: Game) -> bool:
    return None not in game.hand.hands and not game.hand.over


def _can_happen(game: Game, fact: Fact) -> bool:
    match fact:
        case Moved(move, _, fallback):
            in_turn = game.status == "active" and _is_in_play(game) and move.seat == game.turn
            return in_turn and fallback in (None, *FALLBACKS)
        case Dealt(hand_number, dealer, hands):
            due = not (game.over or game.open_seats or _is_in_play(game)) and hand_number == game.standing.hand_number
            return due and dealer == (game.setup.dealer + hand_number - 1) % 4 and _is_whole_deck(hands)
        case SeatChanged(seat, occupant):
            return not game.over and seat in game.people and occupant.kind != "open" and _is_sound_seat(occupant)
        case StatusChanged(status):
            return status in _NEXT_STATUSES.get(game.status, ())
        case Undone(seat, to_seq, step):
            in_range = 0 <= seat < 4 and 0 <= to_seq <= game.version and 0 <= step <= game.hand.step
            return not game.over and _is_in_play(game) and in_range
        case Rematch(rematch_id):
            return game.status == "finished" and GAME_ID.match(rematch_id) is not None
        case TrickWon() | Scored() | GameOver():
            return False


def _is_whole_deck(hands: tuple[int | None, ...]) -> bool:
    known = [hand or 0 for hand in hands]
    return [hand.bit_count() for hand in known] == [13] * 4 and known[0] | known[1] | known[2] | known[3] == DECK


def _is_sound_seat(seat: Occupant) -> bool:
    levels = LEVELS if seat.kind == "cpu" else (None,)
    return (
        seat.kind in SEAT_KINDS
        and seat.level in levels
        and isinstance(seat.name, str | None)
        and type(seat.away) is bool
    )


def _is_sound_setup(setup: Setup) -> bool:
    def within(value: object, low: int, high: int) -> bool:
        return type(value) is int and low <= value <= high

    return (
        within(setup.created, 0, _LATEST_TIME)
        and within(setup.dealer, 0, 3)
        and (setup.turn_seconds is None or within(setup.turn_seconds, 1, MAX_TURN_SECONDS))
        and setup.level in LEVELS
        and type(setup.hints) is type(setup.public) is bool
        and len(setup.seats) == 4
        and all(map(_is_sound_seat, setup.seats))
    )
