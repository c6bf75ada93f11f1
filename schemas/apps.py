"""An app's own view of its games and players: requests, answers and webhooks."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self, get_args

import orjson
from marshmallow import ValidationError

from engine.arena import win_interval
from engine.cards import SEATS
from engine.hosted.figures import Figures, OwnCounts
from engine.hosted.game import Game
from engine.hosted.results import Outcome, seat_results
from engine.ranking.ratings import Change, Ranked
from engine.sides import sides_of
from schemas.app_fields import Metadata, PlayerId
from schemas.base import Answer, Describer, Json, Strict, refusal
from schemas.fields import Choice, Flag, Items, Mapped, Number, Object, Text, Timestamp, Whole
from schemas.games import GameStatus, Version
from schemas.leaderboards import RatingAnswer, rating_json
from schemas.sides import (
    Side,
    SideNumbers,
    by_side,
    side_json,
)
from schemas.views import time_json
from schemas.words import BySeat, EndReason, Seat

WEBHOOKS = {
    "game.turn": "A person is to move",
    "game.finished": "A game has ended, by its rules or by resignation",
    "game.abandoned": "A game has been given up unfinished",
}
WEBHOOK_HEADERS = {
    "webhook-id": "The same each time that this webhook is tried. Drop repeats by it.",
    "webhook-timestamp": "When this try was sent, in seconds since 1970.",
    "webhook-signature": "As Standard Webhooks lays down, with the app's `webhook_secret`.",
}

_EPOCH = datetime.fromtimestamp(0, UTC)
_CURSOR = re.compile(r"([0-9]{1,14})\.([0-9]{1,16})\.([A-Za-z0-9_-]{1,64})\Z")  # a longer time is out of range
_LOST_PLUS = re.compile(r"(?<=:\d\d)(\.\d+)? (?=\d\d:?\d\d\Z)")  # a + that was not escaped arrives as a space


class Cursor(NamedTuple):
    as_of: int  # when the first page was read
    stamp: int  # when the last game shown was saved
    game_id: str


class Progress(NamedTuple):
    """The parts of an app's game that change as it is played."""

    at: int
    status: str
    version: int
    turn: int | None
    scores: tuple[int, ...]
    winner: int | None
    deadline: int | None

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.updated, game.status, game.version, game.turn, game.standing.scores, game.winner, game.deadline)


class _CursorField(Text):
    def read(self, value: Any) -> Any:
        if not (parts := _CURSOR.match(super().read(value))):
            raise ValidationError("Must be the `next_cursor` of an earlier page.")
        return Cursor(int(parts[1]), int(parts[2]), parts[3])


class Moment(Timestamp):
    """Read as milliseconds since 1970."""

    def read(self, value: Any) -> Any:
        try:
            moment = datetime.fromisoformat(_LOST_PLUS.sub(r"\1+", super().read(value)).upper())
            return (moment - _EPOCH) // timedelta(milliseconds=1)
        except (ValueError, TypeError):  # a time with no zone raises TypeError
            raise refusal("a time with its zone, such as 2026-01-31T09:30:00Z", value) from None


class _PlayerInQuery(PlayerId):
    def describe(self, spec: Describer) -> Json:
        return Text.describe(self, spec)


class AppReplaysQuery(Strict):
    player = _PlayerInQuery(doc="Only the games in which this player has a seat, or which they quit.")
    former = Flag(load_default=False, doc="With `player`: also every other game that holds their id.")
    turn = _PlayerInQuery(doc="Only the games in which this player is to move.")
    status = GameStatus(doc="Every status if left out.")
    updated_since = Moment(40, doc="Only the games that changed at this time or later. Pass an earlier `as_of`.")


class AppGamesQuery(AppReplaysQuery):
    limit = Whole(1, 100, load_default=20)
    cursor = _CursorField(100, doc="The `next_cursor` of the page before, which had the same filters.")


class PlayerQuery(Strict):
    pool = Text(128, doc="Only the games that were rated in this pool.")
    since = Moment(40, doc="Only the games that ended at this time or later.")


class _SeatResultAnswer(Answer):
    player = Text(allow_none=True, doc="Who held the seat at the first deal. Null if unnamed, or erased.")
    outcome = Choice(get_args(Outcome), name="SeatOutcome")
    quit = Flag(doc="Quitting is a loss, whatever became of the side.")
    stand_in_moves = Whole(0)
    rating = Whole(optional=True, allow_none=True, doc="After a rated game. Null if erased, or if the archive is down.")
    rating_change = Whole(optional=True, allow_none=True)


class AppGameAnswer(Answer):
    """A game as its app sees it. This is also the `data` of a webhook."""

    id = Text()
    status = GameStatus()
    version = Version()
    turn = Seat(allow_none=True, doc="Null before the game starts and once it is over.")
    players = BySeat(Text(), doc="The seats that have one of the app's ids.")
    metadata = Metadata()
    scores = SideNumbers(doc="After the finished hands.")
    winner = Side(allow_none=True, doc="Null for a draw, and until the game has finished.")
    end_reason = EndReason(allow_none=True)
    deadline = Timestamp(allow_none=True, doc="When a CPU will move for the person whose turn it is.")
    updated_at = Timestamp(doc="The time of its last event.")
    previous_id = Text(allow_none=True, doc="The game that this is a rematch of.")
    pool = Text(allow_none=True)
    contest = Text(allow_none=True)
    results = BySeat(Object(_SeatResultAnswer), optional=True, doc="Once it is over: each person who has a result.")


class AppGameListAnswer(Answer):
    games = Items(Object(AppGameAnswer))
    next_cursor = Text(allow_none=True, doc="Null on the last page.")
    as_of = Timestamp(doc="Every change that these pages lack is found with this as `updated_since`.")


class WebhookAnswer(Answer):
    """What the service posts to an app's `webhook_url`."""

    type = Choice(tuple(WEBHOOKS), name="WebhookType")
    timestamp = Timestamp(doc="Of the event.")
    data = Object(AppGameAnswer)


class _WinIntervalAnswer(Answer):
    """A 95% confidence interval, by Wilson's method."""

    low = Number(0, 1)
    high = Number(0, 1)


class _OwnFiguresAnswer(Answer):
    """The player's own figures, over the hands that were finished while they held the seat."""

    hands = Whole(0)
    mean_bid = Number(0, allow_none=True, doc="A Nil counts as 0.")
    mean_tricks = Number(0, allow_none=True)
    nil_bid_rate = Number(0, 1, allow_none=True)
    nil_made_rate = Number(0, 1, allow_none=True)
    mean_spades = Number(0, allow_none=True, doc="As dealt. Jokers and promoted deuces count as spades.")
    mean_aces = Number(0, allow_none=True, doc="As dealt.")


class PlayerResultsAnswer(Answer):
    """The figures of the player's side. A rate is null where there is nothing to divide by."""

    games = Whole(0)
    wins = Whole(0)
    quits = Whole(0, doc="Each is also a loss.")
    hands = Whole(0)
    win_rate = Number(0, 1, allow_none=True)
    win_rate_interval = Object(_WinIntervalAnswer, allow_none=True)
    points_per_hand = Number(allow_none=True, doc="Bag penalties included.")
    contract_made_rate = Number(0, 1, allow_none=True)
    nil_bid_rate = Number(0, 1, allow_none=True)
    nil_made_rate = Number(0, 1, allow_none=True)
    bags_per_hand = Number(0, allow_none=True)
    own = Object(_OwnFiguresAnswer)
    ratings = Mapped(Object(RatingAnswer), doc="As they stand now, in each pool, or only in `pool`.")


class ErasedAnswer(Answer):
    games = Whole(0, doc="How many games the player was erased from by this request.")


class SeatTokenAnswer(Answer):
    token = Text(doc="It is shown only this once.")


def cursor_json(cursor: Cursor | None) -> str | None:
    return None if cursor is None else ".".join(map(str, cursor))


def app_data_json(game: Game) -> Json:
    players = {SEATS[seat]: player for seat, player in game.app_data.players.items()}
    return {"players": players, "metadata": orjson.Fragment(game.app_data.metadata)}


def app_game_json(game: Game, changes: Mapping[int, Change], progress: Progress | None = None) -> Json:
    """`changes` are those of a rated game's seats.

    A webhook gives the `progress` of its own moment, since the game may have moved on before it is sent.
    """
    at, status, version, turn, scores, winner, deadline = progress or Progress.of(game)
    over = game.over and status == game.status
    return {
        "id": game.id,
        "status": status,
        "version": version,
        "turn": None if turn is None else SEATS[turn],
        "deadline": None if deadline is None else time_json(deadline),
        "scores": by_side(scores),
        "winner": side_json(winner, sides_of(scores)),
        "end_reason": game.end_reason if over else None,
        "updated_at": time_json(at),
        "previous_id": game.previous_id,
        "pool": game.setup.pool,
        "contest": game.setup.contest,
        **app_data_json(game),
        **({"results": _results_json(game, changes)} if over else {}),
    }


def _results_json(game: Game, changes: Mapping[int, Change]) -> Json:
    results: Json = {}
    for seat, (player, outcome, quit, stand_in_moves, _) in seat_results(game).items():
        results[SEATS[seat]] = {"player": player, "outcome": outcome, "quit": quit, "stand_in_moves": stand_in_moves}
        if game.setup.pool:
            rating, change = changes[seat] if player and seat in changes else (None, None)
            results[SEATS[seat]] |= {"rating": rating, "rating_change": change}
    return results


def player_results_json(figures: Figures, ranks: Sequence[Ranked]) -> Json:
    tally = figures.side
    interval = [round(end, 4) for end in win_interval(tally)] if tally.games else None
    return {
        "games": tally.games,
        "wins": tally.wins,
        "quits": figures.quits,
        "hands": tally.hands,
        "win_rate": _ratio(tally.wins, tally.games),
        "win_rate_interval": interval and {"low": interval[0], "high": interval[1]},
        **{name: None if rate is None else round(rate, 4) for name, rate in tally.rates().items()},
        "own": _own_json(figures.own),
        "ratings": {ranked.pool: rating_json(ranked) for ranked in ranks},
    }


def _own_json(own: OwnCounts) -> Json:
    return {
        "hands": own.hands,
        "mean_bid": _ratio(own.tricks_bid, own.bids),
        "mean_tricks": _ratio(own.tricks_won, own.hands),
        "nil_bid_rate": _ratio(own.nils, own.bids),
        "nil_made_rate": _ratio(own.nils_made, own.nils),
        "mean_spades": _ratio(own.spades, own.hands),
        "mean_aces": _ratio(own.aces, own.hands),
    }


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
