"""Contests, in which every entry plays the same deals."""

from flask import Response, request

from api import game_examples as examples
from api.examples import PATH_EXAMPLES
from api.framework.context import gate, required_app, services
from api.framework.routing import Routes, json_response
from api.hosting import repeat_key
from engine.hosted.fair_deals import DealChain, hashed
from engine.ranking.contests import Contest, Place
from engine.rules import DEFAULT_RULES, Rules
from schemas import contests as schemas
from schemas.base import Json
from services.ranking import contests

blueprint = Routes(
    "contests",
    "Everyone plays the same deals. Each route needs the key of an app. Enter a contest by creating a game with "
    "`contest` and `players`.",
    "/v1/app/contests",
)

_PLACES_A_REQUEST = 200  # standings are worked out from every entry, so a large contest counts as more requests
_EXAMPLE_CLOSE = 1_767_312_000_000
_EXAMPLE_DEALS = DealChain(hashed("00" * 32, 1), "00" * 32, 1)
_EXAMPLE = Contest(
    str(PATH_EXAMPLES["contest_id"]), "", _EXAMPLE_CLOSE, Rules(max_hands=8), "regular", _EXAMPLE_DEALS, 0, "{}"
)
_EXAMPLE_PLACE = Place(1, examples.GAME_ID, 0, {examples.SEAT: "user-17"}, 143, 68.75)


@blueprint.operation(
    "POST",
    "",
    body=schemas.NewContestRequest,
    example={"hands": 8, "closes_at": "2100-01-01T00:00:00Z"},
    headers={"Idempotency-Key": "A random value, such as a UUID. For a day, repeating it gives the same contest."},
    status=201,
    answer=schemas.ContestAnswer,
    answer_example=schemas.contest_json(_EXAMPLE),
    errors=("forbidden", "idempotency_key_reused", "overloaded", "storage_unavailable"),
    key="app",
    rate="create",
)
def create_contest(body: Json) -> Response:
    """Create a contest.

    The service draws the deals, and no route gives them before they are played. Until the close, its games can be
    seen only with one of their tokens or the app's key.
    """
    contest = contests.create_contest(services(), required_app(), body, repeat_key())
    return json_response(schemas.contest_json(contest), 201)


@blueprint.operation(
    "GET",
    "/<contest_id>/standings",
    query=schemas.StandingsQuery,
    answer=schemas.StandingsAnswer,
    answer_example={"standings": [schemas.standing_json(_EXAMPLE_PLACE, DEFAULT_RULES.sides)], "next_cursor": None},
    errors=("forbidden", "not_found", "storage_unavailable"),
    key="app",
)
def get_contest_standings(contest_id: str, query: Json) -> Json:
    """List a contest's standings, best first.

    There is a row for each side with a person whose game is over. Every row can change as further entries end, so
    pages that are read before the close can overlap.
    """
    contest = contests.load_contest(services(), required_app(), contest_id)
    places = contests.standings_of(services(), contest)
    gate().charge(request.environ, "default", len(places) // _PLACES_A_REQUEST)
    first = query.get("cursor", 0)
    end = first + query["limit"]
    return {
        "standings": [schemas.standing_json(place, contest.rules.sides) for place in places[first:end]],
        "next_cursor": str(end) if end < len(places) else None,
    }
