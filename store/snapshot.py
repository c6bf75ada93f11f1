"""A game's present state, saved with every append so that a move never reads the log.

It is the JSON array `[revision, format version, fields]`. The scripts in Redis read the revision from its head.
"""

from typing import Any

import orjson

from engine.hosted.app_data import AppData
from engine.hosted.game import Game
from engine.hosted.hands import resume
from engine.hosted.shorthand import decode_cards, encode_cards
from engine.rules import Rules
from engine.scoring import Standing
from engine.state import State, new_hand
from store.codec import FORMAT_VERSION
from store.errors import DamagedGame
from store.fields import UNREADABLE, decode_hand, dumps, encode_hand, fields_of, read, read_fields
from store.old_formats import OLD_VERSIONS, upgrade_app_data, upgrade_snapshot


def encode_snapshot(game: Game) -> bytes:
    fields = fields_of(game)
    for name in ("id", "revision", "run"):
        fields.pop(name, None)
    if game.seats == game.setup.seats:
        del fields["seats"]
    fields["hand"] = _encode_state(game.hand)
    return dumps([game.revision, FORMAT_VERSION, fields])


def decode_snapshot(game_id: str, data: bytes) -> Game:
    try:
        revision, version, *parts = orjson.loads(data)
        if version == FORMAT_VERSION:
            (stored,) = parts
        elif version in OLD_VERSIONS:
            stored = upgrade_snapshot(version, parts)
        else:
            raise ValueError(f"format {version}")
        hand = stored.pop("hand")
        fields = read_fields(Game, stored)
        setup = fields["setup"]
        fields.setdefault("seats", setup.seats)
        return Game(id=game_id, revision=revision, hand=_decode_state(hand, setup.rules), **fields)
    except UNREADABLE as error:
        raise DamagedGame(f"The snapshot of game {game_id} is not readable ({type(error).__name__}).") from None


def read_app_data(stored: Any) -> AppData:
    """From the copy that an app's index keeps, which names no format version."""
    return read(AppData, upgrade_app_data(stored) if isinstance(stored, list) else stored)


def _encode_state(hand: State) -> dict[str, object]:
    """The deal and the moves. The rest of a State follows from them."""
    standing = hand.standing
    fields: dict[str, object] = {
        "scores": standing.scores,
        "bags": standing.bags,
        "hand_number": standing.hand_number,
        "dealer": hand.dealer,
        "deal": [None if (cards := hand.dealt(seat)) is None else encode_hand(cards) for seat in range(4)],
        "bids": hand.bids,
        "plays": encode_cards(hand.plays),
    }
    if hand.blind or hand.looked or hand.passes:
        passes = encode_cards(card for card in hand.passes if card is not None)
        fields |= {"blind": hand.blind, "looked": hand.looked, "passes": passes}
    return fields


def _decode_state(stored: dict[str, Any], rules: Rules) -> State:
    standing = Standing(rules, tuple(stored["scores"]), tuple(stored["bags"]), stored["hand_number"])
    deal = tuple([None if cards is None else decode_hand(cards) for cards in stored["deal"]])
    opening = new_hand(standing, stored["dealer"], deal)._replace(
        bids=tuple(stored["bids"]), blind=tuple(stored.get("blind", ())), looked=tuple(stored.get("looked", ()))
    )
    return resume(opening, decode_cards(stored.get("passes", "")), decode_cards(stored["plays"]))
