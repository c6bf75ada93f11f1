"""Many games between two levels, played by the batch workers."""

import secrets
from functools import partial
from math import ceil

from marshmallow import ValidationError

from engine import arena, bots
from engine.cards import TEAMS
from engine.rules import DEFAULT_RULES, Rules
from engine.state import Action
from engine.view import SeatView
from schemas.base import Json
from schemas.games import GAME_ID
from schemas.rules import rules_json
from schemas.simulations import MAX_GAMES, MAX_SHARP_GAMES, simulation_result_json
from services.analysis import batches
from services.analysis.batches import SIMULATION, Part, Unwanted
from services.errors import NotFound
from services.hosting.tokens import new_code
from services.runtime.wiring import Services

_POINTS_A_HAND = 50
_QUICK_GAMES_A_PART = 20


def start(services: Services, order: Json) -> Json:
    """`order` is a loaded `schemas.simulations.NewSimulationRequest`."""
    levels = [order["teams"][team] for team in range(2)]
    games, rules, seed = order["games"], order.get("rules", DEFAULT_RULES), order.get("seed")
    _check_size(games, rules, "sharp" in levels)
    shown = {
        "teams": dict(zip(TEAMS, levels, strict=True)),
        "games": games,
        "rules": rules_json(rules),
        "seed": secrets.randbits(31) if seed is None else seed,
    }
    simulation_id, per_part = new_code(), 1 if "sharp" in levels else _QUICK_GAMES_A_PART
    batches.start(services, SIMULATION, simulation_id, shown | {"games_a_part": per_part}, ceil(games / per_part))
    return {"id": simulation_id, "status": "queued", "progress": 0.0, **shown, "result": None}


def fetch(services: Services, simulation_id: str) -> Json:
    batch = SIMULATION.store(services).load(simulation_id) if GAME_ID.match(simulation_id) else None
    if batch is None:
        raise NotFound("No simulation has that id. One is kept for seven days after it ends.")
    shown = {name: batch.request[name] for name in ("teams", "games", "rules", "seed")}
    result = None
    if batch.results:
        tallies = [(arena.Tally(**ns), arena.Tally(**ew)) for ns, ew in (part["tallies"] for part in batch.results)]
        result = simulation_result_json(arena.add_by_team(tallies), batch.results[0]["bots"])
    return {"id": simulation_id, "status": batch.status, "progress": batch.progress, **shown, "result": result}


def cancel(services: Services, simulation_id: str) -> Json:
    if GAME_ID.match(simulation_id):
        SIMULATION.store(services).stop(simulation_id, "cancelled")
    return fetch(services, simulation_id)


def play_part(_services: Services, part: Part) -> Json:
    request = part.request
    rules, levels = Rules(**request["rules"]), [request["teams"][team] for team in TEAMS]

    def move(level: str, view: SeatView) -> Action:
        if part.unwanted.is_set():
            raise Unwanted
        return bots.choose(view, level)

    teams = [(partial(move, level), partial(move, level)) for level in levels]
    first = part.number * request["games_a_part"]
    numbers = range(first, min(first + request["games_a_part"], request["games"]))
    tallies = arena.add_by_team([arena.play(teams, rules, request["seed"], each, whole_game=True) for each in numbers])
    return {
        "tallies": [tally._asdict() for tally in tallies],
        "bots": [{"level": level, "version": bots.version(level)} for level in levels],
    }


def _check_size(games: int, rules: Rules, with_sharp: bool) -> None:
    """The limits are for games to 500, and longer games count for more."""
    most = MAX_SHARP_GAMES if with_sharp else MAX_GAMES
    most = min(most, most * _usual_hands(DEFAULT_RULES) // _usual_hands(rules))
    if games > most:
        raise ValidationError({"games": [f"Must be at most {most} for these levels and rules."]})


def _usual_hands(rules: Rules) -> int:
    if _may_sink_both_teams(rules):
        return rules.max_hands
    return min(ceil(rules.target_score / _POINTS_A_HAND), rules.max_hands)


def _may_sink_both_teams(rules: Rules) -> bool:
    """Dear bags, or bids forced up, can keep anyone from reaching the target."""
    return arena.bag_cost(rules) > 20 or rules.min_team_bid > 4
