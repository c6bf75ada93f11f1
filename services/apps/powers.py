"""What an app may do to the games that it created, and to no others."""

from marshmallow import ValidationError

from engine.cards import SEAT_NAMES, SEATS
from engine.hosted.app_data import NO_APP_DATA, AppData, Seating
from engine.hosted.game import Game
from schemas.base import Json
from services.errors import Forbidden


def is_own(game: Game, app: str | None) -> bool:
    return app is not None and game.setup.app == app


def require_own(game: Game, app: str | None) -> None:
    if not is_own(game, app):
        raise Forbidden("Only the app that created this game may do that, with its key in the X-API-Key header.")


def new_app_data(app: str | None, options: Json) -> AppData:
    """`options` is a loaded `schemas.new_games.NewGameRequest`."""
    if app is None:
        if "players" in options or "metadata" in options:
            raise Forbidden("Only an app may give `players` or `metadata`, with its key in the X-API-Key header.")
        return NO_APP_DATA
    players = {seat: player for seat, player in options.get("players", {}).items() if player is not None}
    for seat in players:
        if options["seats"][seat] not in ("human", "open"):
            fault = f"{SEAT_NAMES[seat]} is a CPU. Make it `human` or `open` in `seats`."
            raise ValidationError({f"players.{SEATS[seat]}": [fault]})
    seatings = tuple(Seating(seat, 0, player) for seat, player in players.items())
    return AppData(seatings, options.get("metadata", NO_APP_DATA.metadata))
