"""Contests: the request that creates one, what an entry may ask for, and the standings."""

from typing import Any

import orjson
from marshmallow import ValidationError, post_load

from engine.cards import SEATS
from engine.ranking.contests import Contest, Place
from engine.rules import DEFAULT_RULES
from engine.sides import Sides
from schemas.app_fields import Metadata
from schemas.apps import Moment
from schemas.base import Answer, Json, Strict
from schemas.cuts import Digest
from schemas.fields import Items, Number, Object, Text, Timestamp, Whole
from schemas.rules import HouseRules, rules_json
from schemas.sides import Side
from schemas.views import time_json
from schemas.words import BySeat, Level

MOST_HANDS = 50
CONTEST_CPU = "cpu"  # a placeholder in an entry's seats, replaced by the contest's level once that is loaded

_SET_BY_THE_CONTEST = ("rules", "level", "dealer", "seed", "position", "pool", "public")


class NewContestRequest(Strict):
    hands = Whole(1, MOST_HANDS, required=True, doc="Every entry plays exactly these, whatever the score.")
    closes_at = Moment(40, required=True, doc="It ends every game still in play.")
    rules = HouseRules(doc="`hands` takes the place of `max_hands`, and no score or Boston ends a game sooner.")
    level = Level(load_default="regular", doc="Of every CPU and stand-in.")
    metadata = Metadata()

    @post_load
    def _fill_in(self, data: Json, **_options: Any) -> Json:
        return {"rules": DEFAULT_RULES} | data


class ContestAnswer(Answer):
    id = Text()
    hands = Whole(1, MOST_HANDS)
    closes_at = Timestamp()
    rules = HouseRules()
    level = Level()
    metadata = Metadata()
    deal_commitment = Digest(doc="The same in every entry.")


class _Offset(Text):
    def read(self, value: Any) -> Any:
        if not ((text := super().read(value)).isascii() and text.isdecimal()):
            raise ValidationError("Must be the `next_cursor` of an earlier page.")
        return int(text)


class StandingsQuery(Strict):
    limit = Whole(1, 1000, load_default=100)
    cursor = _Offset(9, doc="The `next_cursor` of the page before.")


class _ContestStandingAnswer(Answer):
    players = BySeat(Text(), doc="The side's people.")
    side = Side()
    game_id = Text()
    rank = Whole(1, doc="By `matchpoints`. Equals share a rank.")
    points = Number(doc="The side's points less the other side's, or in cutthroat less the mean of the other three.")
    matchpoints = Number(
        0, 100, doc="Over the hands, the share of other entries with the same cards that it beat. A tie counts half."
    )


class StandingsAnswer(Answer):
    standings = Items(Object(_ContestStandingAnswer))
    next_cursor = Text(allow_none=True, doc="Null on the last page.")


def contest_json(contest: Contest) -> Json:
    return {
        "id": contest.id,
        "hands": contest.rules.max_hands,
        "closes_at": time_json(contest.closes_at),
        "rules": rules_json(contest.rules),
        "level": contest.level,
        "metadata": orjson.loads(contest.metadata),
        "deal_commitment": contest.deals.commitment,
    }


def standing_json(place: Place, sides: Sides) -> Json:
    players = {SEATS[seat]: player for seat, player in place.players.items()}
    return place._asdict() | {"players": players, "side": sides.names[place.side]}


def refuse_what_a_contest_sets(sent: Json) -> None:
    """`sent` is the request for an entry as it came, with no defaults filled in."""
    for name in _SET_BY_THE_CONTEST:
        if sent.get(name) is not None and sent[name] is not False:
            raise ValidationError({name: ["An entry in a contest cannot have this. Leave out either it or `contest`."]})


def as_entry(game: Json) -> Json:
    """The options of a new game that names a contest.

    Hints, undo and a rematch are turned off and not refused, since generated clients send their defaults.
    """
    if not {"human", "open"} & set(game["seats"]):
        raise ValidationError({"seats": ["An entry in a contest needs a person."]})
    players = [game.get("players", {}).get(seat) for seat in range(4)]
    for seat, player in enumerate(players):
        if player is None and game["seats"][seat] in ("human", "open"):
            raise ValidationError({f"players.{SEATS[seat]}": ["Required, since each person may enter only once."]})
        if player is not None and player in players[:seat]:
            raise ValidationError({f"players.{SEATS[seat]}": ["A player may have only one seat in an entry."]})
    return game | {"hints": False, "undo": False, "rematch": False}
