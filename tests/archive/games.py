"""Quick games for the archive's tests."""

from engine.hosted.game import Game
from services.hosting.drafts import change
from tests.hosted import ONE_HAND, Table

ADA = {"players": {"S": "user-7731"}, "names": {"S": "Ada Lovelace"}}


def table_of(client, **options):
    """South is to move."""
    return Table(client, **{"level": "casual", "dealer": "E", "rules": ONE_HAND} | options)


def resigned(client, **options):
    table = table_of(client, **options)
    table.post("resign", "S").expect()
    return table


def finished(client, **options):
    """Played out in one save, by bids of 3 and arbitrary cards."""
    table = table_of(client, **options)

    def play(draft):
        while not draft.game.over:
            draft.move(_plain_move(draft.game))
            draft.deal_if_needed()

    change(table.services, table.id, play)
    return table


def in_redis(services):
    return set(services.games.ids())


def listed(studio, query=""):
    """Every page's games, two at a time."""
    games, cursor = [], ""
    while cursor is not None:
        page = studio.get(f"/v1/app/games?limit=2&{query}{cursor and '&cursor=' + cursor}").json
        games, cursor = games + page["games"], page["next_cursor"]
    return games


def figures(studio, player="user-7731", query=""):
    return studio.get(f"/v1/app/players/{player}?{query}").json


def _plain_move(game: Game):
    actions = game.hand.legal_actions()
    return actions[min(3, len(actions) - 1)]
