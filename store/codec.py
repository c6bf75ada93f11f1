"""A game's log as short lines of text: a setup in JSON, then one entry for each record.

docs/formats.md describes them. Every later release must be able to read all that this module writes.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from string import ascii_lowercase, digits
from typing import Any

import orjson

from engine.cards import SEATS
from engine.events import BidMade, Dealt, GameOver, Looked, Passed, Played, TrickWon
from engine.hosted.records import (
    Fact,
    Moved,
    MoveEvent,
    Occupant,
    Record,
    Rematch,
    ResignVote,
    Scored,
    SeatChanged,
    Setup,
    StatusChanged,
    Undone,
)
from engine.hosted.shorthand import CARD_LETTERS, CARD_OF_LETTER, decode_bid, decode_cards, encode_bid, encode_cards
from engine.scoring import RESIGNED, ScoreLines
from engine.state import Trick
from store.errors import DamagedGame
from store.fields import UNREADABLE, decode_hand, dumps, encode_hand, fields_of, read
from store.old_formats import OLD_VERSIONS, upgrade_setup

FORMAT_VERSION = 3  # of setups and snapshots

_BASE_36 = digits + ascii_lowercase
_SEAT_OF = {letter: seat for seat, letter in enumerate(SEATS)}
_ENTRY = re.compile(r"([0-9a-z]{1,8})([A-Z])(.*)", re.DOTALL)
_MOVE = re.compile(r"(\w+)(\*?)(?:!(\w+))?")


def _base_36(number: int) -> str:
    return (_base_36(number // 36) if number >= 36 else "") + _BASE_36[number % 36]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def encode_setup(setup: Setup) -> str:
    return dumps({"format": FORMAT_VERSION} | fields_of(setup)).decode()


def decode_setup(entry: str) -> Setup:
    try:
        fields = orjson.loads(entry)
        version = fields.pop("format")
        if version != FORMAT_VERSION and version not in OLD_VERSIONS:
            raise DamagedGame(f"The log has format {version!r}, and this release reads 1 to {FORMAT_VERSION}.")
        return read(Setup, upgrade_setup(fields) if version in OLD_VERSIONS else fields)
    except UNREADABLE as error:
        raise DamagedGame("The log does not start with a readable setup.") from error


def in_current_format(log: list[str]) -> list[str]:
    """The log with its setup as this release writes it, so that two copies can be compared. Damage is left as it is."""
    with suppress(DamagedGame, IndexError):
        return [encode_setup(decode_setup(log[0])), *log[1:]]
    return log


def encode_record(record: Record, setup: Setup) -> str:
    return _base_36((record.at - setup.created) // 10) + _encode_fact(record.fact)


def _encode_fact(fact: Fact) -> str:
    match fact:
        case Moved(move, stand_in, fallback):
            return _encode_move(move) + ("*" if stand_in else "") + (f"!{fallback}" if fallback else "")
        case Looked(seat, cards):
            return f"F{SEATS[seat]}{encode_hand(cards or 0)}"
        case TrickWon(seat, trick):
            return f"T{SEATS[seat]}{SEATS[trick.leader]}{encode_cards(trick.cards)}"
        case Dealt(hand_number, dealer, hands, face_down, cuts):
            words = [f"D{SEATS[dealer]}{hand_number}", *(encode_hand(hand or 0) for hand in hands)]
            words += [SEATS[seat] for seat in face_down]
            words += [f"{SEATS[seat]}={cut}" for seat, cut in enumerate(cuts) if cut]
            return " ".join(words)
        case Scored(hand_number, lines):
            return "H" + _json([hand_number, *chain(*lines)])
        case GameOver(winner, end_reason, scores, resigned):
            # With two sides, the one that resigned is the one that did not win.
            named = [resigned] if resigned is not None and len(scores) > 2 else []
            return "G" + _json([winner, end_reason, *scores, *named])
        case SeatChanged(seat, occupant):
            return "C" + _json([seat, *occupant])
        case StatusChanged(status):
            return "Z" + _json([status])
        case Undone(seat, to_seq, step):
            return "U" + _json([seat, to_seq, step])
        case ResignVote(seat, resigning):
            return "V" + _json([seat, resigning])
        case Rematch(rematch_id):
            return "R" + _json([rematch_id])


def _encode_move(move: MoveEvent) -> str:
    seat = SEATS[move.seat]
    match move:
        case Played(_, card):
            return f"{seat}{CARD_LETTERS[card]}"
        case BidMade(_, bid, blind):
            return f"B{seat}{encode_bid(bid, blind)}"
        case Looked(_, cards):
            return f"L{seat}{encode_hand(cards or 0)}"
    assert move.card is not None
    return f"P{seat}{CARD_LETTERS[move.card]}"


def decode_records(entries: Iterable[str], first_seq: int, setup: Setup) -> list[Record]:
    records = []
    for seq, entry in enumerate(entries, first_seq):
        try:
            offset, kind, body = _groups(_ENTRY, entry)
            records.append(Record(seq, setup.created + 10 * int(offset, 36), _decode_fact(kind, body)))
        except UNREADABLE:
            # The cause is left out, since it could quote a deal.
            raise DamagedGame(f"Entry {seq} of the log is not readable.") from None
    return records


def _groups(pattern: re.Pattern[str], text: str) -> tuple[Any, ...]:
    found = pattern.fullmatch(text)
    if found is None:
        raise ValueError
    return found.groups()


def _decode_move(kind: str, seat: int, text: str) -> MoveEvent:
    if kind == "B":
        return BidMade(seat, *decode_bid(text))
    return Looked(seat, decode_hand(text)) if kind == "L" else Passed(seat, CARD_OF_LETTER[text])


def _decode_deal(dealer: int, number: str, *words: str) -> Dealt:
    """After the four hands, a seat's letter says that it is face down, and `seat=text` gives its cut."""
    face_down = tuple(_SEAT_OF[word] for word in words[4:] if word[1:2] != "=")
    cuts = {_SEAT_OF[word[0]]: word[2:] for word in words[4:] if word[1:2] == "="}
    return Dealt(int(number), dealer, tuple(map(decode_hand, words[:4])), face_down, tuple(map(cuts.get, range(4))))


def _decode_fact(kind: str, body: str) -> Fact:
    if kind in _SEAT_OF:
        card, stand_in, fallback = _groups(_MOVE, body)
        return Moved(Played(_SEAT_OF[kind], CARD_OF_LETTER[card]), bool(stand_in), fallback)
    if kind in "BLP":
        text, stand_in, fallback = _groups(_MOVE, body[1:])
        return Moved(_decode_move(kind, _SEAT_OF[body[0]], text), bool(stand_in), fallback)
    if kind == "F":
        return Looked(_SEAT_OF[body[0]], decode_hand(body[1:]))
    if kind == "T":
        return TrickWon(_SEAT_OF[body[0]], Trick(_SEAT_OF[body[1]], decode_cards(body[2:])))
    if kind == "D":
        return _decode_deal(_SEAT_OF[body[0]], *body[1:].split(" "))
    match kind, orjson.loads(body):
        case "H", [hand_number, *points]:
            return Scored(hand_number, tuple(ScoreLines(*points[at : at + 7]) for at in range(0, len(points), 7)))
        case "G", [winner, end_reason, ns, ew]:
            return GameOver(winner, end_reason, (ns, ew), 1 - winner if end_reason == RESIGNED else None)
        case "G", [winner, end_reason, north, east, south, west, *resigned]:
            return GameOver(winner, end_reason, (north, east, south, west), *resigned)
        case "C", [int(seat), *occupant]:
            return SeatChanged(seat, Occupant(*occupant))
        case "Z", [status]:
            return StatusChanged(status)
        case "U", [int(seat), int(to_seq), int(step)]:
            return Undone(seat, to_seq, step)
        case "V", [int(seat), bool(resigning)]:
            return ResignVote(seat, resigning)
        case "R", [str() | None as rematch_id]:
            return Rematch(rematch_id)
    raise ValueError
