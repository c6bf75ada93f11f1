"""A player's figures, from the archive."""

from engine.hosted.figures import Figures
from services.archiving import writing
from services.runtime.wiring import Services
from store.archive import results


def of_player(services: Services, app: str, player: str, pool: str | None = None, since: int | None = None) -> Figures:
    catch_up_on(services, app, player)
    with services.archive.reading() as db:
        return results.total(db, app, player, pool, since)


def catch_up_on(services: Services, app: str, player: str) -> None:
    """An app often asks just after a game has ended or been deleted, and a moment before the archiver gets to it."""
    if owed := writing.owed(services):
        games = services.games.load_many(owed)
        of_others = {game.id for game in games if game.setup.app != app or player not in game.app_data.everyone}
        writing.write(services, [game_id for game_id in owed if game_id not in of_others])
