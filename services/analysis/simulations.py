"""Many games between CPU levels, played by the batch workers."""

import secrets
import time
from contextlib import suppress
from functools import partial
from math import ceil

from marshmallow import ValidationError

from engine import arena, bots
from engine.rules import DEFAULT_RULES, Rules
from engine.state import Action, move_number
from engine.view import SeatView
from schemas.base import Json
from schemas.games import GAME_ID
from schemas.rules import rules_json
from schemas.sides import (
    by_side,
)
from schemas.simulations import MAX_GAMES, MAX_SHARP_GAMES, simulation_result_json
from services.analysis import batches
from services.analysis.batches import SIMULATION, Part, Paused, Unwanted
from services.errors import NotFound
from services.hosting.tokens import new_code
from services.runtime.wiring import Services

_POINTS_A_SEAT = 25  # in an average hand
_QUICK_GAMES_A_PART = 20
_SECONDS_A_TURN = 0.5  # of CPU time on new moves, before a part lets others go first


def start(services: Services, order: Json) -> Json:
    """`order` is a loaded `schemas.simulations.NewSimulationRequest`."""
    levels = order["teams"]
    games, rules, seed = order["games"], order.get("rules", DEFAULT_RULES), order.get("seed")
    _check_size(games, rules, "sharp" in levels)
    shown = {
        "teams": by_side(levels),
        "games": games,
        "rules": rules_json(rules),
        "seed": secrets.randbits(31) if seed is None else seed,
    }
    simulation_id, per_part = new_code(), 1 if "sharp" in levels else max(1, _as_long_as(_QUICK_GAMES_A_PART, rules))
    batches.start(services, SIMULATION, simulation_id, shown | {"games_a_part": per_part}, ceil(games / per_part))
    return {"id": simulation_id, "status": "queued", "progress": 0.0, **shown, "result": None}


def fetch(services: Services, simulation_id: str) -> Json:
    batch = SIMULATION.store(services).load(simulation_id) if GAME_ID.match(simulation_id) else None
    if batch is None:
        raise NotFound("No simulation has that id. One is kept for seven days after it ends.")
    shown = {name: batch.request[name] for name in ("teams", "games", "rules", "seed")}
    result = None
    if batch.results:
        tallies = [tuple(arena.Tally(**counts) for counts in part["tallies"]) for part in batch.results]
        result = simulation_result_json(arena.add_by_team(tallies), batch.results[0]["bots"])
    return {"id": simulation_id, "status": batch.status, "progress": batch.progress, **shown, "result": result}


def cancel(services: Services, simulation_id: str) -> Json:
    if GAME_ID.match(simulation_id):
        SIMULATION.store(services).stop(simulation_id, "cancelled")
    return fetch(services, simulation_id)


def unfinished(services: Services) -> list[Json]:
    """For the operator: each as `fetch` gives it, with its `caller`."""
    store = SIMULATION.store(services)
    found, ids = [], store.unfinished()
    for owner, simulation_id in sorted(zip(store.callers(ids), ids, strict=True)):
        with suppress(NotFound):
            found.append(fetch(services, simulation_id) | {"caller": owner})
    return found


class _Mover:
    """Makes a part's moves and records them, so that a paused part resumes without asking the bots again."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._moves: list[int] = part.paused_at or []
        self._made = 0
        self._may_pause_at = 0.0

    def move(self, level: str, view: SeatView) -> Action:
        if self._part.unwanted.is_set():
            raise Unwanted
        if self._made == len(self._moves):
            self._may_pause_at = self._may_pause_at or time.thread_time() + _SECONDS_A_TURN
            if self._part.others_waiting.is_set() and time.thread_time() >= self._may_pause_at:
                raise Paused(self._moves)
            self._moves.append(move_number(bots.choose(view, level)))
        self._made += 1
        return view.table.action_for(self._moves[self._made - 1])


def play_part(_services: Services, part: Part) -> Json:
    request, mover = part.request, _Mover(part)
    rules = Rules(**request["rules"])
    levels = [request["teams"][side] for side in rules.sides.names]
    teams = [(partial(mover.move, level),) * 2 for level in levels]
    first = part.number * request["games_a_part"]
    numbers = range(first, min(first + request["games_a_part"], request["games"]))
    tallies = arena.add_by_team([arena.play(teams, rules, request["seed"], each, whole_game=True) for each in numbers])
    return {
        "tallies": [tally._asdict() for tally in tallies],
        "bots": [{"level": level, "version": bots.version(level)} for level in levels],
    }


def _check_size(games: int, rules: Rules, with_sharp: bool) -> None:
    """The limits are for games to 500, and longer games count for more."""
    most = _as_long_as(MAX_SHARP_GAMES if with_sharp else MAX_GAMES, rules)
    if games > most:
        raise ValidationError({"games": [f"Must be at most {most} for these levels and rules."]})


def _as_long_as(classic_games: int, rules: Rules) -> int:
    """How many games under these rules take as long as that many classic ones, but never a larger number."""
    return min(classic_games, classic_games * _usual_hands(DEFAULT_RULES) // _usual_hands(rules))


def _usual_hands(rules: Rules) -> int:
    if _may_never_reach_the_target(rules):
        return rules.max_hands
    return min(ceil(rules.target_score / (_POINTS_A_SEAT * len(rules.sides.seats[0]))), rules.max_hands)


def _may_never_reach_the_target(rules: Rules) -> bool:
    """Costly bags, or bids and Nils that are forced, can keep anyone from reaching the target."""
    return arena.bag_cost(rules) > 20 or rules.min_team_bid > 4 or rules.bidding == "suicide"
