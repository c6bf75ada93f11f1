"""Reads a score keeper's hands, and writes the score sheet."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from marshmallow import ValidationError, post_load
from marshmallow.fields import Field

from engine.cards import SEATS, partner_of
from engine.errors import MalformedInput
from engine.legality import NIL, hand_bids_itself
from engine.notation import parse_seat
from engine.rules import DEFAULT_RULES
from engine.scorekeeping import KeptHand
from engine.scoring import HandResult, Standing
from engine.sides import PARTNERSHIPS, Sides
from schemas.base import Answer, Json, Strict
from schemas.fields import ByName, Flag, Items, Object, Whole
from schemas.scores import MAX_HANDS, HandResultAnswer, StandingInput, read_standing, result_json
from schemas.sides import (
    BySide,
    Places,
    Side,
    SideNumbers,
    by_side,
    numbers_by_side,
    places_json,
    side_json,
    side_number,
)
from schemas.words import BidNumber, EndReason, Seats

_MAX_ADJUSTMENT = 1000
_EVERY_SEAT = set(range(4))


class _Counts(NamedTuple):
    by_seat: dict[int, int]
    whole_teams: list[int]  # the teams that gave one number for both partners, which was split between them


class _BySeatOrTeam(ByName[Any]):
    """For each team, a number for each partner or one for both."""

    def __init__(self, of_seat: Field[int], of_team: Field[int], **options: Any) -> None:
        super().__init__((*SEATS, *PARTNERSHIPS.names), of_seat, **options)
        self._members[len(SEATS) :] = [of_team] * len(PARTNERSHIPS.names)

    def index_of(self, key: str) -> int:
        try:
            return parse_seat(key)
        except MalformedInput:
            return super().index_of(key)

    def read(self, value: Any) -> Any:
        given = super().read(value)
        if not given or given.keys() == _EVERY_SEAT:
            return _Counts(given, [])
        counts = _Counts({seat: given[seat] for seat in range(4) if seat in given}, [])
        for team, name in enumerate(PARTNERSHIPS.names):
            if (total := given.get(len(SEATS) + team)) is None:
                continue
            if team in given or partner_of(team) in given:
                raise ValidationError({name: ["Give this team's number once: by team, or by seat."]})
            counts.by_seat.update({team: total - total // 2, partner_of(team): total // 2})
            counts.whole_teams.append(team)
        if missing := [name for seat, name in enumerate(SEATS) if seat not in counts.by_seat]:
            raise ValidationError({name: ["Required."] for name in missing})
        return counts


class _PlayedHandInput(Strict):
    bids = _BySeatOrTeam(
        BidNumber(), Whole(2, 26), doc="By seat, or by team where it has no Nil. None for a hand that bids itself."
    )
    tricks = _BySeatOrTeam(Whole(0, 13), Whole(0, 13), required=True, doc="Given as the bids are. They add up to 13.")
    blind = Seats(doc="The seats whose Nil was blind.")
    adjust = BySide(Whole(-_MAX_ADJUSTMENT, _MAX_ADJUSTMENT), doc="Points to add, such as a table's own penalty.")


def _kept_hand(given: Json, sides: Sides, path: str) -> KeptHand:
    bids, tricks = given.get("bids", _Counts({}, [])), given["tricks"]
    for field, counts in (("bids", bids), ("tricks", tricks)):
        for name in (PARTNERSHIPS.names[team] for team in counts.whole_teams):
            side_number(name, sides, f"{path}.{field}.{name}")
    if (total := sum(tricks.by_seat.values())) != 13:
        raise ValidationError({f"{path}.tricks": [f"Must add up to 13, not {total}."]})
    for seat, bid in bids.by_seat.items():
        if bid == NIL and sides.of(seat) in tricks.whole_teams:
            raise ValidationError({f"{path}.tricks": [f"{SEATS[seat]} bid Nil, so give that team's tricks by seat."]})
    adjust = numbers_by_side(given["adjust"], sides, f"{path}.adjust") if "adjust" in given else ()
    won = [tricks.by_seat[seat] for seat in range(4)]
    return KeptHand(bids.by_seat, won, given.get("blind", ()), adjust, bids.whole_teams)


class ScoreRequest(StandingInput):
    """`scores`, `bags` and `hand_number` are those of the first hand listed."""

    hands = Items(Object(_PlayedHandInput), MAX_HANDS, required=True)

    @post_load
    def _add_standing(self, data: Json, **_options: Any) -> Json:
        rules = data.get("rules", DEFAULT_RULES)
        hands = [_kept_hand(hand, rules.sides, f"hands.{index}") for index, hand in enumerate(data["hands"])]
        for index, hand in enumerate(hands):
            if not hand.bids and not hand_bids_itself(data["hand_number"] + index, rules.codes):
                raise ValidationError({"hands": {index: {"bids": ["Required."]}}})
        return data | {"hands": hands, "standing": read_standing(data)}


class ScoreSheetAnswer(Answer):
    hands = Items(Object(HandResultAnswer))
    scores = SideNumbers(doc="After the last hand.")
    bags = SideNumbers(doc="After the last hand.")
    game_over = Flag()
    winner = Side(allow_none=True, doc="Null until the game is over, and for a draw.")
    end_reason = EndReason(allow_none=True)
    places = Places()


def score_sheet_json(before: Standing, hands: Sequence[KeptHand], results: Sequence[HandResult]) -> Json:
    _lines, after, end_reason, winner = results[-1] if results else (None, before, None, None)
    return {
        "hands": [_hand_json(hand, result) for hand, result in zip(hands, results, strict=True)],
        "scores": by_side(after.scores),
        "bags": by_side(after.bags),
        "game_over": end_reason is not None,
        "winner": side_json(winner, before.rules.sides),
        "end_reason": end_reason,
        **places_json(results[-1].places if results else None),
    }


def _hand_json(hand: KeptHand, result: HandResult) -> Json:
    shown = result_json(result)
    for lines, points in zip(shown.values(), hand.adjust, strict=False):
        lines["adjust"] = points
    return shown
