"""A game's present state as one JSON array, saved with every append so that a move never reads the log."""

from typing import Any

import orjson

from engine.cards import mask_of, members
from engine.hosted.app_data import NO_APP_DATA, AppData, Seating
from engine.hosted.game import Access, Game
from engine.hosted.hands import resume
from engine.hosted.records import Occupant, Setup
from engine.hosted.shorthand import decode_cards, encode_cards
from engine.rules import DEFAULT_RULES, OPTIONS
from engine.scoring import Standing
from engine.state import State, new_hand
from store.codec import FORMAT_VERSIONS, format_of, later_choices, read_later_choices, rules_from, with_tuples
from store.errors import DamagedGame

_DEFAULTS = {name: getattr(DEFAULT_RULES, name) for name in OPTIONS}
_NOTHING_LATER: dict[str, Any] = {"setup": {}, "hand": [(), (), ""]}
_LATER_OF_A_GAME = ("host", "reserved", "awaited", "resigning", "has_voted", "resigned")
_LATER_OF_ACCESS = ("revoked", "used", "kept", "earlier", "later")


def encode_snapshot(game: Game) -> bytes:
    """The revision comes first, where the append script looks for it."""
    setup = game.setup
    rules = {name: value for name, default in _DEFAULTS.items() if (value := getattr(setup.rules, name)) != default}
    seed = None if setup.seed is None else str(setup.seed)
    # A game that began in format 1 leaves it once it has something that the release before would misread.
    added = _not_at_defaults("table", game, _LATER_OF_A_GAME) | _not_at_defaults(
        "access", game.access, _LATER_OF_ACCESS
    )
    format_version = 2 if added else format_of(setup)
    return orjson.dumps(
        [
            game.revision,
            format_version,
            [setup.created, rules, setup.seats, setup.dealer, setup.level, seed, *setup[6:9]],
            game.access[:3],
            None if game.seats == setup.seats else game.seats,
            _encode_hand(game.hand),
            [game.status, game.version, game.updated, game.since, game.timeouts, game.undo_points],
            game.history,
            game.rematch_id,
            *([_encode_later(game) | added] if format_version > 1 else []),
        ],
        default=list,
    )


def _not_at_defaults(key: str, value: Game | Access, names: tuple[str, ...]) -> dict[str, object]:
    fields = {name: field for name in names if (field := getattr(value, name)) != value._field_defaults[name]}
    return {key: fields} if fields else {}


def _encode_later(game: Game) -> dict[str, object]:
    """What format 2 adds."""
    hand = game.hand
    passes = encode_cards(card for card in hand.passes if card is not None)
    later: dict[str, object] = {"setup": later_choices(game.setup), "hand": [hand.blind, hand.looked, passes]}
    return later | {"app": game.app_data} if game.setup.app else later


def read_app_data(stored: list[Any]) -> AppData:
    seatings, metadata = stored
    return AppData(tuple(map(Seating._make, seatings)), metadata)


def _encode_hand(hand: State) -> list[object]:
    deal = [None if (cards := hand.dealt(seat)) is None else encode_cards(members(cards)) for seat in range(4)]
    return [*hand.standing[1:], hand.dealer, deal, hand.bids, encode_cards(hand.plays)]


def decode_snapshot(game_id: str, data: bytes) -> Game:
    try:
        revision, format_version, chosen, access, seats, hand, progress, history, rematch_id, *rest = orjson.loads(data)
        if format_version not in FORMAT_VERSIONS:
            raise ValueError(f"format {format_version}")
        later = rest[0] if format_version > 1 else _NOTHING_LATER
        created, options, first_seats, first_dealer, level, seed, *choices = chosen
        setup = Setup(
            created,
            rules_from(*options.items()),
            tuple(map(Occupant._make, first_seats)),
            first_dealer,
            level,
            None if seed is None else int(seed),
            *choices,
            **read_later_choices(later["setup"]),
        )
        secret, tokens, invites = access
        scores, bags, hand_number, dealer, deal, bids, plays = hand
        hands = tuple(None if cards is None else mask_of(decode_cards(cards)) for cards in deal)
        standing = Standing(setup.rules, tuple(scores), tuple(bags), hand_number)
        blind, looked, passes = later["hand"]
        opening = new_hand(standing, dealer, hands)._replace(bids=tuple(bids), blind=tuple(blind), looked=tuple(looked))
        status, version, updated, since, timeouts, undo_points = progress
        table = with_tuples(later.get("table", {}))
        if "winner_by_resignation" in table:
            table["resigned"] = 1 - table.pop("winner_by_resignation")
        return Game(
            id=game_id,
            setup=setup,
            access=Access(secret, tuple(tokens), tuple(invites), **with_tuples(later.get("access", {}))),
            seats=setup.seats if seats is None else tuple(map(Occupant._make, seats)),
            hand=resume(opening, decode_cards(passes), decode_cards(plays)),
            status=status,
            revision=revision,
            version=version,
            updated=updated,
            since=since,
            timeouts=tuple(timeouts),
            undo_points=tuple(map(tuple, undo_points)),
            history=history,
            rematch_id=rematch_id,
            app_data=read_app_data(later["app"]) if "app" in later else NO_APP_DATA,
            **table,
        )
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedGame(f"The snapshot of game {game_id} is not readable ({type(error).__name__}).") from None
