"""The request that starts a simulation, and the answers that follow it."""

from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, post_load

from engine.arena import Tallies, Tally, win_interval
from engine.rules import DEFAULT_RULES
from schemas.base import Answer, Json, Strict
from schemas.decisions import BotAnswer
from schemas.fields import Choice, Number, Object, Text, Whole
from schemas.rules import HouseRules
from schemas.sides import (
    BySide,
    by_side,
    in_sides,
)
from schemas.words import Level, Seed

MAX_GAMES = 10_000
MAX_SHARP_GAMES = 1_000


class ProgressAnswer(Answer):
    """What a simulation and a review have in common."""

    status = Choice(("queued", "running", "finished", "failed", "cancelled"), name="JobStatus")
    progress = Number(0, 1, doc="The share of the work that is done.")


class NewSimulationRequest(Strict):
    teams = BySide(Level(), required=True, doc="A level for every side.")
    games = Whole(
        1,
        MAX_GAMES,
        load_default=100,
        doc=f"At most {MAX_SHARP_GAMES} with Sharp. Rules that make games longer lower both limits.",
    )
    rules = HouseRules()
    seed = Seed(doc="Fixes the result. Without it, one is drawn and shown in the answer.")

    @post_load
    def _list_levels(self, data: Json, **_options: Any) -> Json:
        sides = data.get("rules", DEFAULT_RULES).sides
        levels = in_sides(data["teams"], sides, "teams")
        if missing := [name for side, name in enumerate(sides.names) if side not in levels]:
            raise ValidationError({"teams": {name: ["Required."] for name in missing}})
        return data | {"teams": [levels[side] for side in sorted(levels)]}


class _IntervalAnswer(Answer):
    """A 95% confidence interval, by Wilson's method."""

    low = Number(0, 1)
    high = Number(0, 1)


class _TeamFiguresAnswer(Answer):
    bot = Object(BotAnswer)
    wins = Whole(0)
    win_rate = Number(0, 1)
    win_rate_interval = Object(_IntervalAnswer)
    points_per_hand = Number(doc="Bag penalties included.")
    contract_made_rate = Number(0, 1, allow_none=True, doc="The share of its contracts that the side made.")
    nil_bid_rate = Number(0, 1, doc="The share of its bids that were Nil.")
    nil_made_rate = Number(0, 1, allow_none=True, doc="The share of its Nils that it made; null if it bid none.")
    bags_per_hand = Number(0)


class _SimulationResultAnswer(Answer):
    games = Whole(1)
    draws = Whole(0)
    hands = Whole(1)
    teams = BySide(Object(_TeamFiguresAnswer))


class SimulationAnswer(ProgressAnswer):
    id = Text()
    teams = BySide(Level())
    games = Whole(1)
    rules = HouseRules()
    seed = Whole()
    result = Object(_SimulationResultAnswer, allow_none=True, doc="Null unless the status is `finished`.")


def simulation_result_json(tallies: Tallies, bots: Sequence[Json]) -> Json:
    games, hands = tallies[0].games, tallies[0].hands
    return {
        "games": games,
        "draws": games - sum(tally.wins for tally in tallies),
        "hands": hands,
        "teams": by_side(list(map(_figures_json, tallies, bots))),
    }


def _figures_json(tally: Tally, bot: Json) -> Json:
    low, high = win_interval(tally)
    return {
        "bot": bot,
        "wins": tally.wins,
        "win_rate": round(tally.wins / tally.games, 4),
        "win_rate_interval": {"low": round(low, 4), "high": round(high, 4)},
        **{name: None if rate is None else round(rate, 4) for name, rate in tally.rates().items()},
    }
