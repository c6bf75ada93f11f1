"""Deleting a game. It is a group of its own so that `/docs` lists it after the routes that play the game."""

from flask import Response

from api.framework.context import bearer_token, calling_app, services
from api.framework.routing import Routes
from api.hosting import GAME_ERRORS
from services.archiving.writing import catch_up
from services.hosting import deleting

blueprint = Routes("deleting", "Removing a hosted game for good.", "/v1/games")


@blueprint.operation(
    "DELETE",
    "/<game_id>",
    status=204,
    no_content="The game is gone.",
    errors=(*GAME_ERRORS, "forbidden"),
    token="optional",
    key="sometimes",
)
def delete_game(game_id: str) -> Response:
    """Delete a game, with its replay and its review.

    An app's game is deleted only by that app, and any other by the only person seated in it.
    Its streams end. Its rematch is another game, and stays. Deleting a rematch lets the game before have another.
    """
    if calling_app():  # a rated game that has only just ended must change its ratings first
        catch_up(services(), [game_id])
    deleting.delete_game(services(), game_id, bearer_token(), calling_app())
    return Response(status=204)
