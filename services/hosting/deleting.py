"""Deleting a hosted game."""

from collections.abc import Callable
from contextlib import suppress

from engine.hosted.game import Game
from schemas.games import GAME_ID
from services.errors import Forbidden, NotFound, Overloaded
from services.hosting.drafts import Draft, change
from services.hosting.linked_runs import link_neighbours
from services.hosting.tokens import seat_or_app
from services.runtime.wiring import Services
from store.errors import DamagedGame

_ATTEMPTS = 25


def delete_game(services: Services, game_id: str, token: str | None, app: str | None) -> None:
    def authorize(game: Game) -> bool:
        seat = seat_or_app(game, token, app)
        if seat is not None and game.setup.app:
            raise Forbidden("Only the app that created this game may delete it, with its key and no seat's token.")
        if seat is not None and game.seated != [seat]:
            raise Forbidden("Other people have seats in this game, so you cannot delete it. Give up your seat instead.")
        return seat is not None

    _delete(services, game_id, authorize)


def delete_for_the_operator(services: Services, game_id: str) -> bool:
    """Any game, even a damaged one. False if nothing was stored under the id."""
    try:
        _delete(services, game_id, lambda _game: False)
    except (NotFound, DamagedGame):
        return bool(GAME_ID.match(game_id)) and services.games.delete(game_id)
    return True


def _delete(services: Services, game_id: str, authorize: Callable[[Game], bool]) -> None:
    """`authorize` raises, or else says whether its answer would change if someone joined the game."""

    def prepare(draft: Draft) -> bool:
        """Whether a change to the game meanwhile could matter: someone may join it, or a neighbour be deleted."""
        depends_on_seats = authorize(draft.game)
        if linked := draft.game.access.linked:
            with suppress(DamagedGame):
                link_neighbours(services, draft)
        return depends_on_seats or linked

    for _ in range(_ATTEMPTS):
        draft, must_be_unchanged = change(services, game_id, prepare)
        if services.games.delete(game_id, draft.game.revision if must_be_unchanged else None):
            if previous_id := draft.game.previous_id:
                with suppress(NotFound, DamagedGame):
                    change(services, previous_id, lambda previous: previous.withdraw_rematch(game_id))
            return
    raise Overloaded("This game is changing too fast to be deleted. Send the request again.")
