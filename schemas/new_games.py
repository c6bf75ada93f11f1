"""The request that creates a hosted game, with its defaults filled in."""

from typing import Any

from marshmallow import ValidationError, post_load

from engine.bots import LEVELS
from engine.cards import EAST, SEATS, SOUTH
from engine.state import State
from schemas.app_fields import Metadata, Players
from schemas.base import Json, Strict
from schemas.contests import CONTEST_CPU, as_entry, refuse_what_a_contest_sets
from schemas.fields import Choice, Flag, Number, Object, Text, Whole
from schemas.games import MAX_ANIMATION_SECONDS, MAX_TURN_SECONDS, Wait
from schemas.pools import PoolName, as_rated
from schemas.rules import HouseRules
from schemas.states import PositionInput
from schemas.words import BySeat, Level, Name, Seat, Seats, Seed


class NewGameRequest(Strict):
    """With nothing given, the caller sits South with three Regular CPUs."""

    seats = BySeat(
        Choice(("human", "open", *LEVELS)),
        doc="A seat that is left out is a CPU of `level`, except South, which is `human` if no other seat is.",
    )
    # With a default here, generated clients would always send it, and so could never enter a contest.
    level = Level(doc="Of the CPUs that `seats` leaves out, of stand-ins, and of hints. `regular` by default.")
    names = BySeat(Name(allow_none=True))
    rules = HouseRules()
    dealer = Seat(doc="Of the first hand. East by default, so that South bids first.")
    seed = Seed(load_default=None, doc="Fixes every deal, so whoever knows or guesses it knows all the cards.")
    turn_seconds = Whole(1, MAX_TURN_SECONDS, load_default=None, doc="After this long a CPU makes a person's move.")
    hints = Flag(load_default=True)
    public = Flag(load_default=False, doc="Lists the game, and lets anyone take an open seat.")
    undo = Flag(load_default=True, doc="False forbids it, even in a game with one person.")
    rematch = Flag(load_default=True, doc="False forbids one.")
    host = Seat(
        load_default=None,
        doc="A `human` seat. Only the host may then start, make invites and change other seats.",
    )
    reserved = Seats(
        doc="Open seats that only their invites can take. By default, those with a name or a player, "
        "or else one of several if there is a host; and any that `POST /invites` makes an invite for."
    )
    patience_seconds = Whole(
        1, MAX_TURN_SECONDS, load_default=None, doc="After a person has taken this long, another may call a stand-in."
    )
    animation_seconds = Number(
        0,
        MAX_ANIMATION_SECONDS,
        load_default=0.0,
        doc="How long the client takes to show one move. A person's time starts when their turn has been shown.",
    )
    wait = Wait()
    players = Players()
    metadata = Metadata()
    contest = Text(
        100, load_default=None, doc="The id of a contest to enter, with no hints, undo or rematch. Apps only."
    )
    pool = PoolName(load_default=None)
    position = Object(
        PositionInput, doc="Play goes on from here. It has all four hands, and gives the rules and dealer."
    )

    @post_load(pass_original=True)
    def _fill_in(self, data: Json, sent: Json, **_options: Any) -> Json:
        if data["contest"]:
            refuse_what_a_contest_sets(sent)
        if "position" in data:
            data = data | _settled_by(data["position"], data)
        given = data.get("seats", {})
        caller = {} if "human" in given.values() else {SOUTH: "human"}
        level = data.get("level", "regular")
        seats = [(caller | given).get(seat, CONTEST_CPU if data["contest"] else level) for seat in range(4)]
        data = {"names": {}, "dealer": EAST} | data | {"seats": seats, "level": level}
        if data["pool"]:
            data = as_rated(data)
        if data["contest"]:
            data = as_entry(data)
        keeps_invited = data["public"] and "reserved" not in data
        return data | {"reserved": _reserved_seats(data), "keeps_invited": keeps_invited}


def _reserved_seats(request: Json) -> tuple[int, ...]:
    seats, host = request["seats"], request["host"]
    if host is not None and seats[host] != "human":
        raise ValidationError({"host": [f"Must be a `human` seat, and {SEATS[host]} is `{seats[host]}`."]})
    known = (*request["names"].items(), *request.get("players", {}).items())
    named = [seat for seat, who in known if who and seats[seat] == "open"]
    reserved = sorted(set(request.get("reserved", named)))
    if wrong := [SEATS[seat] for seat in reserved if seats[seat] != "open"]:
        raise ValidationError({"reserved": [f"Only an `open` seat can be reserved, and {wrong[0]} is not one."]})
    return tuple(reserved)


def _settled_by(position: State, request: Json) -> Json:
    if missing := [SEATS[seat] for seat in range(4) if position.hands[seat] is None]:
        raise ValidationError({"position.hands": [f"A game needs all four hands. Give {' and '.join(missing)} too."]})
    if None in position.passes:
        raise ValidationError({"position.passes": ["A game needs every card that was passed."]})
    if position.over:
        raise ValidationError({"position.plays": ["The hand is over. Give a position in which someone is to move."]})
    settled = {"rules": position.standing.rules, "dealer": position.dealer}
    for name, value in settled.items():
        if request.get(name, value) != value:
            raise ValidationError({name: [f"Differs from position.{name}. Give it in the position alone."]})
    return settled
