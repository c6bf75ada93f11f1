"""Stores a replay as a game, once playing it through has borne out every move and score in it."""

import re
import time
from collections import Counter

from marshmallow import ValidationError

from engine.cards import CARD_NAMES, SEAT_NAMES, TEAMS, mask_of
from engine.errors import IllegalAction
from engine.events import Dealt
from engine.hosted.clock import now
from engine.hosted.game import Access, Game, new_game
from engine.hosted.records import Occupant, Setup, StatusChanged, Undone
from engine.rules import DEFAULT_RULES
from engine.state import Action, Bid, Play
from schemas.base import Json, faults
from schemas.scores import team_json
from services.errors import InvalidReplay
from services.hosting.drafts import Draft, save
from services.hosting.tokens import new_code
from services.runtime.wiring import Services

_IN_A_HAND = re.compile(r"hands\.(\d+)(?:\.plays\.(\d+))?")
_MAX_FAULTS = 20


def import_replay(services: Services, replay: Json) -> Game:
    """`replay` is a loaded `schemas.replays.ReplayInput`. One that stops short is stored as an abandoned game."""
    if not replay["hands"]:
        raise _refusal("hands", "The replay has no hands.")
    seats = tuple(_seat(replay["seats"].get(seat, {})) for seat in range(4))
    setup = Setup(now(), replay.get("rules", DEFAULT_RULES), seats, replay["hands"][0]["dealer"])
    draft = Draft(new_game(new_code(), setup, Access(new_code())))
    for index, hand in enumerate(replay["hands"]):
        _deal(draft, index, hand)
        _play(draft, index, hand)
        _check_score(draft.game, index, hand["result"])
        time.sleep(0)  # lets other requests in
    _check_end(draft.game, replay)
    if not draft.game.over:
        draft.add(StatusChanged("abandoned"))
    save(services, draft)
    return draft.game


def malformed(error: ValidationError) -> InvalidReplay | None:
    """The refusal for a replay whose hands or format cannot be read. Other faults are those of any request."""
    found = list(faults(error.messages))[:_MAX_FAULTS]
    for path, message in found:
        if place := _IN_A_HAND.match(path):
            where = f"Hand {int(place[1]) + 1}" + (f", {_move_name(4 + int(place[2]))}" if place[2] else "")
            return InvalidReplay(f"{where} ({path}): {message}", errors={path: [text] for path, text in found if path})
        if path in ("format", "format_version"):
            return _refusal(path, f"{path}: {message}")
    return None


def _refusal(path: str, detail: str) -> InvalidReplay:
    return InvalidReplay(detail, errors={path: [detail]})


def _move_name(step: int) -> str:
    kind = f"bid {step + 1}" if step < 4 else f"card {step - 3}, in trick {step // 4}"
    return f"move {step + 1} ({kind})"


def _seat(player: Json) -> Occupant:
    if player.get("kind") == "cpu":
        return Occupant("cpu", player["name"], player["level"] or "regular")
    return Occupant("human", player.get("name"))


def _deal(draft: Draft, index: int, hand: Json) -> None:
    path, number = f"hands.{index}", index + 1
    if draft.game.over:
        raise _refusal(path, f"Hand {number} cannot be played: under these rules the game ended with hand {index}.")
    dealer = (draft.game.setup.dealer + index) % 4
    if hand["dealer"] != dealer:
        raise _refusal(f"{path}.dealer", f"Hand {number}: the deal passes clockwise, so {SEAT_NAMES[dealer]} deals.")
    for seat, cards in hand["deal"].items():
        if len(cards) != 13:
            raise _refusal(f"{path}.deal", f"Hand {number}: {SEAT_NAMES[seat]} is dealt {len(cards)} cards, not 13.")
    card, times = Counter(card for cards in hand["deal"].values() for card in cards).most_common(1)[0]
    if times > 1:
        raise _refusal(f"{path}.deal", f"Hand {number}: {CARD_NAMES[card]} is dealt more than once.")
    draft.add(Dealt(number, dealer, tuple(mask_of(hand["deal"][seat]) for seat in range(4))))


def _play(draft: Draft, index: int, hand: Json) -> None:
    path, number = f"hands.{index}", index + 1
    marks = {(mark["step"], mark["type"]): mark["level"] for mark in hand["marks"]}
    actions: list[Action] = [Bid(hand["bids"][(hand["dealer"] + offset) % 4]) for offset in range(1, 5)]
    actions += map(Play, hand["plays"])
    for step, action in enumerate(actions):
        seat = draft.game.hand.turn
        if seat is None:
            break
        if (step, "undo") in marks:
            draft.add(Undone(seat, draft.game.version, step))
        try:
            draft.move(action, stand_in=(step, "stand_in") in marks, fallback=marks.get((step, "fallback")))
        except IllegalAction as error:
            field = "bids" if step < 4 else f"plays.{step - 4}"
            raise _refusal(f"{path}.{field}", f"Hand {number}, {_move_name(step)}: {error}") from None
    if (count := len(hand["plays"])) != 52:
        fault = f"{_move_name(4 + min(count, 52))} is {'missing' if count < 52 else 'one too many'}"
        raise _refusal(f"{path}.plays", f"Hand {number}, {fault}: a hand has 52 cards, and this has {count}.")


def _check_score(game: Game, index: int, claimed: dict[int, Json]) -> None:
    assert game.hand.result
    for team, lines in claimed.items():
        for line, points in lines.items():
            if points != (actual := getattr(game.hand.result.lines[team], line)):
                raise _refusal(
                    f"hands.{index}.result.{TEAMS[team]}.{line}",
                    f"Hand {index + 1}: the result gives {TEAMS[team]} `{line}` {points}, but the play gives {actual}.",
                )


def _check_end(game: Game, replay: Json) -> None:
    result, last = game.hand.result, game.hand.standing.hand_number
    assert result
    claims: list[tuple[str, object, object]] = [
        (f"scores.{TEAMS[team]}", score, result.after.scores[team]) for team, score in replay["scores"].items()
    ]
    if "winner" in replay:
        claims.append(("winner", team_json(replay["winner"]), team_json(result.winner)))
    if "end_reason" in replay:
        claims.append(("end_reason", replay["end_reason"], result.end_reason))
    for path, claimed, actual in claims:
        if claimed != actual:
            given, played = ("null" if value is None else value for value in (claimed, actual))
            raise _refusal(path, f"After hand {last}, the last, `{path}` is {played}, but the replay gives {given}.")
