"""Runs of rematches that began in format 1 or 2.

Their games lie in different buckets, so no one step can change them all. They have no shared record: each game has a
copy of the tokens, and links to its neighbours. A request reads all the games before it saves any, and starts again
if one has changed, so two requests at once still leave the games in agreement.
"""

from engine.hosted.game import Game
from services.hosting.drafts import Draft, also_change
from services.runtime.wiring import Services


def linked_games(services: Services, draft: Draft) -> list[Draft]:
    """The other games of the draft's run, which will be saved with it."""
    found = [draft]
    for each in found:
        found += [neighbour for neighbour in _neighbours(services, draft, each.game) if neighbour not in found]
    return found[1:]


def link_neighbours(services: Services, draft: Draft) -> None:
    """Before a game is deleted, so that its neighbours still lead to each other."""
    neighbours = _neighbours(services, draft, draft.game)
    for each in neighbours:
        add_links(each, {other.game.id for other in neighbours})


def add_links(draft: Draft, ids: set[str]) -> None:
    links = set(draft.game.access.links)
    if added := ids - links - {draft.game.id}:
        draft.set_access(links=tuple(sorted(links | added)))


def _neighbours(services: Services, draft: Draft, game: Game) -> list[Draft]:
    ids = {game_id for game_id in (game.previous_id, game.rematch_id, *game.access.links) if game_id}
    return [each for game_id in sorted(ids) if (each := also_change(services, draft, game_id))]
