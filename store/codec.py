"""Format version 1 of a game's log, as short lines of text. docs/formats.md describes it.

Later releases must read all that this module writes. They may add kinds of record, card letters and setup keys.
"""

import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import Any

import orjson

from engine.cards import SEATS, mask_of, members
from engine.events import BidMade, Dealt, GameOver, Played, TrickWon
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
from engine.hosted.shorthand import CARD_LETTERS, CARD_OF_LETTER, decode_cards, encode_cards
from engine.rules import Rules
from engine.scoring import ScoreLines
from engine.state import Trick
from store.errors import DamagedGame

FORMAT_VERSION = 1

_BASE_36 = digits + ascii_lowercase
_SEAT_OF = {letter: seat for seat, letter in enumerate(SEATS)}
_ENTRY = re.compile(r"([0-9a-z]{1,8})([A-Z])(.*)", re.DOTALL)
_MOVE = re.compile(r"(.)(\*?)(?:!(\w+))?")
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


def _base_36(number: int) -> str:
    return (_base_36(number // 36) if number >= 36 else "") + _BASE_36[number % 36]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


@lru_cache(maxsize=256)
def rules_from(*options: tuple[str, Any]) -> Rules:
    """Cached, since checking the options costs more than the rest of loading a game."""
    return Rules(**dict(options))


def encode_setup(setup: Setup) -> str:
    # A seed is text, since JSON readers disagree about large numbers.
    seed = None if setup.seed is None else str(setup.seed)
    plain = {"rules": asdict(setup.rules), "seats": [list(seat) for seat in setup.seats], "seed": seed}
    return _json({"format": FORMAT_VERSION} | setup._asdict() | plain)


def decode_setup(entry: str) -> Setup:
    try:
        fields = orjson.loads(entry)
        if (version := fields.pop("format")) != FORMAT_VERSION:
            raise DamagedGame(f"The log has format {version!r}, and this release reads {FORMAT_VERSION}.")
        rules, seats, seed = fields.pop("rules"), fields.pop("seats"), fields.pop("seed")
        return Setup(
            rules=Rules(**rules),
            seats=tuple(Occupant(*seat) for seat in seats),
            seed=None if seed is None else int(seed),
            **fields,
        )
    except _UNREADABLE as error:
        raise DamagedGame("The log does not start with a readable setup.") from error


def encode_record(record: Record, setup: Setup) -> str:
    return _base_36((record.at - setup.created) // 10) + _encode_fact(record.fact)


def _encode_fact(fact: Fact) -> str:
    match fact:
        case Moved(move, stand_in, fallback):
            marks = ("*" if stand_in else "") + (f"!{fallback}" if fallback else "")
            if isinstance(move, Played):
                return f"{SEATS[move.seat]}{CARD_LETTERS[move.card]}{marks}"
            return f"B{SEATS[move.seat]}{_BASE_36[move.bid]}{marks}"
        case TrickWon(seat, trick):
            return f"T{SEATS[seat]}{SEATS[trick.leader]}{encode_cards(trick.cards)}"
        case Dealt(hand_number, dealer, hands):
            return f"D{SEATS[dealer]}{hand_number} " + " ".join(encode_cards(members(hand or 0)) for hand in hands)
        case Scored(hand_number, (ns, ew)):
            return "H" + _json([hand_number, *ns, *ew])
        case GameOver(winner, end_reason, scores):
            return "G" + _json([winner, end_reason, *scores])
        case SeatChanged(seat, occupant):
            return "C" + _json([seat, *occupant])
        case StatusChanged(status):
            return "Z" + _json([status])
        case Undone(seat, to_seq, step):
            return "U" + _json([seat, to_seq, step])
        case Rematch(rematch_id):
            return "R" + _json([rematch_id])


def decode_records(entries: Iterable[str], first_seq: int, setup: Setup) -> list[Record]:
    records = []
    for seq, entry in enumerate(entries, first_seq):
        try:
            offset, kind, body = _groups(_ENTRY, entry)
            records.append(Record(seq, setup.created + 10 * int(offset, 36), _decode_fact(kind, body)))
        except _UNREADABLE:
            # The cause is left out, since it could quote a deal.
            raise DamagedGame(f"Entry {seq} of the log is not readable.") from None
    return records


def _groups(pattern: re.Pattern[str], text: str) -> tuple[Any, ...]:
    found = pattern.fullmatch(text)
    if found is None:
        raise ValueError
    return found.groups()


def _decode_fact(kind: str, body: str) -> Fact:
    if kind in _SEAT_OF:
        card, stand_in, fallback = _groups(_MOVE, body)
        return Moved(Played(_SEAT_OF[kind], CARD_OF_LETTER[card]), bool(stand_in), fallback)
    if kind == "B":
        bid, stand_in, fallback = _groups(_MOVE, body[1:])
        return Moved(BidMade(_SEAT_OF[body[0]], int(bid, 36)), bool(stand_in), fallback)
    if kind == "T":
        return TrickWon(_SEAT_OF[body[0]], Trick(_SEAT_OF[body[1]], decode_cards(body[2:])))
    if kind == "D":
        number, *hands = body[1:].split(" ")
        return Dealt(int(number), _SEAT_OF[body[0]], tuple(mask_of(decode_cards(hand)) for hand in hands))
    match kind, orjson.loads(body):
        case "H", [hand_number, *points]:
            return Scored(hand_number, (ScoreLines(*points[:7]), ScoreLines(*points[7:])))
        case "G", [winner, end_reason, ns, ew]:
            return GameOver(winner, end_reason, (ns, ew))
        case "C", [int(seat), *occupant]:
            return SeatChanged(seat, Occupant(*occupant))
        case "Z", [status]:
            return StatusChanged(status)
        case "U", [int(seat), int(to_seq), int(step)]:
            return Undone(seat, to_seq, step)
        case "R", [str(rematch_id)]:
            return Rematch(rematch_id)
    raise ValueError
