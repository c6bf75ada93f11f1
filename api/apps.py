"""What an app's own backend can do: list its games, follow its players, and hand out seats."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any

import orjson
from flask import Response, request

from api import game_examples as examples
from api.framework.context import gate, required_app, services
from api.framework.routing import Routes
from api.hosting import seat_in_path
from api.pools import EXAMPLE_RANK
from engine.arena import Tally
from engine.hosted.app_data import AppData, Seating
from engine.hosted.figures import Figures, OwnCounts
from engine.hosted.finished import FinishedHand
from engine.hosted.game import Game
from engine.ranking.ratings import Change
from schemas import apps as schemas
from schemas.app_fields import PlayerId
from schemas.base import Json
from schemas.fields import read_member
from schemas.replays import replay_json
from schemas.views import time_json
from services.apps import erasing, figures, listing, seats
from services.ranking import leaderboards

blueprint = Routes(
    "apps",
    "For a backend that has accounts of its own. Each route needs the key of an app. To try them, authorize with one, "
    'and create a game with `{"seats": {"N": "human"}, "players": {"N": "user-17"}}`.',
    "/v1",
)

_FOR_APPS: dict[str, Any] = {"key": "app", "errors": ("forbidden", "storage_unavailable")}
_LINES_MEDIA = ("application/x-ndjson", "text/plain")  # client generators know only the second
_EXAMPLE_DATA = AppData((Seating(examples.SEAT, 0, "user-17"),), '{"challenge":"2026-01-01"}')
_EXAMPLE_FIGURES = Figures(
    Tally(12, 7, 104, 4890, -600, 88, 104, 91, 14, 11), OwnCounts(104, 104, 318, 341, 8, 6, 340, 101), quits=1
)


def _page_json(page: listing.Page, changes: Mapping[str, Mapping[int, Change]]) -> Json:
    games = [schemas.app_game_json(game, changes.get(game.id, {})) for game in page.games]
    return {"games": games, "next_cursor": schemas.cursor_json(page.next_cursor), "as_of": time_json(page.as_of)}


def _example_page() -> Any:
    game = examples.played(0).game._replace(app_data=_EXAMPLE_DATA)
    return orjson.loads(orjson.dumps(_page_json(listing.Page([game], None, game.updated), {})))


def _line(game: Game, hands: list[FinishedHand]) -> bytes:
    return orjson.dumps(replay_json(game, hands) | schemas.app_data_json(game), option=orjson.OPT_APPEND_NEWLINE)


def _filters(query: Json) -> listing.Filters:
    return listing.Filters(required_app(), **{name: query[name] for name in listing.Filters._fields if name in query})


def _player(text: str) -> str:
    return read_member("player", PlayerId(), text)


@blueprint.operation(
    "GET",
    "/app/games",
    query=schemas.AppGamesQuery,
    answer=schemas.AppGameListAnswer,
    answer_example=_example_page,
    **_FOR_APPS,
)
def list_app_games(query: Json) -> Json:
    """List the app's games, most recently changed first."""
    page = listing.page_of_games(services(), _filters(query), query["limit"], query.get("cursor"))
    return _page_json(page, leaderboards.rating_changes(services(), page.games))


@blueprint.operation(
    "GET",
    "/app/replays",
    query=schemas.AppReplaysQuery,
    other_media=dict.fromkeys(_LINES_MEDIA, _line(*examples.one_hand()).decode()),
    **_FOR_APPS,
)
def stream_app_replays(query: Json) -> Response:
    """Download the replays of the app's games, as JSON Lines.

    Each line is a replay, with its game's `players` and `metadata`. It counts as one of the app's open streams.
    """
    filters = _filters(query)
    with ExitStack() as held:
        held.callback(gate().hold_stream(request.environ))
        lines: Iterator[bytes] = (_line(*replay) for replay in listing.replays(services(), filters))
        response = Response(lines, mimetype=request.accept_mimetypes.best_match(_LINES_MEDIA, _LINES_MEDIA[0]))
        response.call_on_close(held.pop_all().close)
    return response


@blueprint.operation(
    "GET",
    "/app/players/<path:player>",
    query=schemas.PlayerQuery,
    answer=schemas.PlayerResultsAnswer,
    answer_example=schemas.player_results_json(_EXAMPLE_FIGURES, [EXAMPLE_RANK]),
    **_FOR_APPS,
)
def get_player_results(player: str, query: Json) -> Json:
    """See a player's results over their games that are over.

    An id that no game has gives 0 games.
    """
    app, player = required_app(), _player(player)
    found = figures.of_player(services(), app, player, **query)
    return schemas.player_results_json(found, leaderboards.ranks_of(services(), app, player, query.get("pool")))


@blueprint.operation(
    "DELETE",
    "/app/players/<path:player>",
    answer=schemas.ErasedAnswer,
    answer_example={"games": 12},
    key="app",
    errors=(*_FOR_APPS["errors"], "overloaded"),
)
def erase_player(player: str) -> Json:
    """Erase a player's id and names from every game.

    The games stay, and still replay. Their open streams end. After a timeout or a 503, send the request again.
    """
    return {"games": erasing.erase_player(services(), required_app(), _player(player))}


@blueprint.operation(
    "POST",
    "/games/<game_id>/seats/<seat>/token",
    answer=schemas.SeatTokenAnswer,
    answer_example={"token": examples.CODE},
    key="app",
    errors=(*_FOR_APPS["errors"], "overloaded"),
)
def renew_seat_token(game_id: str, seat: str) -> Json:
    """Get a new token for a person's seat.

    The old token stops working, in the game's rematches too, and its streams end.
    """
    return {"token": seats.renew_token(services(), required_app(), game_id, seat_in_path(seat))}
