"""Checks that a log from outside is one that this service could have written."""

from collections.abc import Iterable

from engine.bots import LEVELS
from engine.cards import members
from engine.errors import IllegalAction
from engine.events import Dealt, GameOver, Passed, Played
from engine.hosted.fair_deals import CUT, hands_from, is_sound_chain
from engine.hosted.game import Game, evolve, next_deal, resignation_by
from engine.hosted.hands import action_of, consequences, event_of
from engine.hosted.records import (
    Fact,
    Moved,
    Occupant,
    Record,
    Rematch,
    ResignVote,
    SeatChanged,
    Setup,
    Start,
    StatusChanged,
    Undone,
)
from engine.hosted.table import is_ready_to_deal
from engine.reducer import apply
from engine.state import new_hand
from schemas.games import GAME_ID, MAX_ANIMATION_SECONDS, MAX_TURN_SECONDS, SEAT_KINDS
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
        if isinstance(record.fact, Dealt) and not _follows_from_its_secret(record.fact, game.setup):
            raise DamagedGame(f"Entry {record.seq} of the log is not the deal that its secret and cuts give.")
        try:
            game = evolve(game, record)
        except IllegalAction as error:
            raise DamagedGame(f"Entry {record.seq} of the log is an illegal move. {error}") from None
        if isinstance(record.fact, Moved):
            owed = consequences(game.hand)
    if owed or not (game.over or (not is_ready_to_deal(game) if game.status == "waiting" else _is_in_play(game))):
        raise DamagedGame(f"The log is cut short after entry {game.version}.")
    return game


def _is_in_play(game: Game) -> bool:
    return None not in game.hand.hands and not game.hand.over


def _can_happen(game: Game, fact: Fact) -> bool:
    match fact:
        case Moved(move, _, fallback):
            in_turn = game.status == "active" and _is_in_play(game) and move.seat == game.turn
            in_deck = not isinstance(move, Passed | Played) or game.setup.rules.codes.deck >> (move.card or 0) & 1 == 1
            return (
                in_turn and in_deck and move == event_of(game.hand, action_of(move)) and fallback in (None, *FALLBACKS)
            )
        case Dealt():
            due = not (game.over or game.open_seats or game.awaited or _is_in_play(game))
            hands = tuple(hand or 0 for hand in fact.hands)
            start = game.setup.start
            if start and not game.hand.over and hands != start.deal:
                return False
            return due and _is_whole_deck(hands, game.setup) and fact == next_deal(game, hands, fact.cuts)
        case SeatChanged(seat, occupant):
            return not game.over and 0 <= seat < 4 and _is_sound_seat(occupant) and _can_become(game, seat, occupant)
        case ResignVote(seat, resigning):
            return game.status == "active" and seat in game.present and resigning != (seat in game.resigning)
        case GameOver():  # any other end is owed to a move
            return not game.over and fact in [resignation_by(game, side) for side in range(len(game.standing.scores))]
        case StatusChanged(status):
            return status in _NEXT_STATUSES.get(game.status, ())
        case Undone(seat, to_seq, step):
            in_range = 0 <= seat < 4 and 0 <= to_seq <= game.version and 0 <= step <= game.hand.step
            return not game.over and _is_in_play(game) and in_range
        case Rematch(None):
            return game.rematch_id is not None
        case Rematch(str(rematch_id)):
            return game.status == "finished" and GAME_ID.match(rematch_id) is not None
    return False  # the rest can only be owed to a move


def _follows_from_its_secret(dealt: Dealt, setup: Setup) -> bool:
    secret = setup.secret_of(dealt.hand_number)
    if secret is None:
        return not any(dealt.cuts)
    readable = all(cut is None or CUT.fullmatch(cut) for cut in dealt.cuts)
    return readable and dealt.hands == hands_from(secret, dealt.cuts, setup.rules.codes.deck)


def _can_become(game: Game, seat: int, occupant: Occupant) -> bool:
    if occupant.kind == "open":
        return game.status == "waiting"
    return occupant.kind == "cpu" or seat in game.people


def _is_whole_deck(hands: tuple[int, ...], setup: Setup) -> bool:
    sizes = [hand.bit_count() for hand in hands]
    return sizes == [13] * 4 and hands[0] | hands[1] | hands[2] | hands[3] == setup.rules.codes.deck


def _is_sound_seat(seat: Occupant) -> bool:
    levels = LEVELS if seat.kind == "cpu" else (None,)
    return (
        seat.kind in SEAT_KINDS
        and seat.level in levels
        and isinstance(seat.name, str | None)
        and type(seat.away) is bool
    )


def _is_sound_start(start: Start, setup: Setup) -> bool:
    numbers = (*start.scores, *start.bags, start.hand_number, *start.moves)
    sides = len(setup.rules.sides.names)
    if not len(start.scores) == len(start.bags) == sides or any(type(number) is not int for number in numbers):
        return False
    hand = new_hand(setup.standing, setup.dealer, start.deal)
    if start.hand_number < 1 or not _is_whole_deck(start.deal, setup):
        return False
    for move in start.moves:
        if move not in members(hand.legal_mask() or 0):
            return False
        hand = apply(hand, hand.action_for(move))
    return True


def _is_sound_setup(setup: Setup) -> bool:
    def within(value: object, low: int, high: int) -> bool:
        return type(value) is int and low <= value <= high

    def are_all(seats: object, kind: str) -> bool:
        return isinstance(seats, tuple) and all(within(seat, 0, 3) and setup.seats[seat].kind == kind for seat in seats)

    limits = (setup.turn_seconds, setup.patience_seconds)
    return (
        within(setup.created, 0, _LATEST_TIME)
        and within(setup.dealer, 0, 3)
        and all(limit is None or within(limit, 1, MAX_TURN_SECONDS) for limit in limits)
        and type(setup.animation_seconds) is float
        and 0 <= setup.animation_seconds <= MAX_ANIMATION_SECONDS
        and setup.level in LEVELS
        and type(setup.hints) is type(setup.public) is type(setup.undo) is bool
        and isinstance(setup.app, str | None)
        and len(setup.seats) == 4
        and all(map(_is_sound_seat, setup.seats))
        and are_all(() if setup.host is None else (setup.host,), "human")
        and are_all(setup.awaited, "human")
        and are_all(setup.reserved, "open")
        and (setup.deals is None or (not setup.seeded and is_sound_chain(setup.deals)))
        and (setup.closes_at is None or within(setup.closes_at, 0, _LATEST_TIME))
        and (setup.bot_seed is None or within(setup.bot_seed, 0, 2**31))
        and (setup.start is None or _is_sound_start(setup.start, setup))
    )
