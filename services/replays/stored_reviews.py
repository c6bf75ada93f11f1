"""A game's finished review, as backups and checks need it."""

from schemas.base import Json
from services.analysis import reviews
from services.analysis.batches import REVIEW
from services.errors import NotFound
from services.runtime.wiring import Services
from store.errors import StorageUnavailable
from store.redis.inventory import Inventory
from store.redis.keys import game_key


def is_damaged(services: Services, game_id: str) -> bool:
    """Whether the game has a review that its route could not serve."""
    try:
        if reviews.stored_review(services, game_id):
            reviews.fetch(services, game_id)
    except NotFound:  # deleted meanwhile
        return False
    except StorageUnavailable:
        raise
    except Exception:  # garbled data can fail in any way
        return True
    return False


def finished(services: Services, game_id: str) -> Json | None:
    batch = None if is_damaged(services, game_id) else reviews.stored_review(services, game_id)
    return {"request": batch.request, "parts": batch.results} if batch and batch.results else None


def restore(services: Services, game_id: str, review: Json) -> bool:
    """False, with no review stored, if it could not be served."""
    remove(services, game_id)  # a garbled one would stop the script
    REVIEW.store(services).restore(game_id, review["request"], review["parts"])
    services.games.archived.bring_back(game_id)  # in case it has just left without its review
    if damaged := is_damaged(services, game_id):
        remove(services, game_id)
    return not damaged


def remove(services: Services, game_id: str) -> None:
    services.games.archived.bring_back(game_id)
    Inventory(services.redis).remove(game_key(game_id, "review"))
