"""Tables of several people, made through the API so that a test can start where its story does."""

from tests.support.player import Api, Player


def seated_together(url, other="N", **options):
    """Ada, the host, in South and Bo in the `other` seat, with the cards dealt and Ada to bid."""
    body = {"seats": {"S": "human", other: "human"}, "names": {"S": "Ada", other: "Bo"}, "host": "S", "level": "casual"}
    created = Api(url).post("/v1/games", body | options).expect(201)
    return [Player(Api(url), created["id"], created["tokens"][seat]) for seat in ("S", other)]


def ask(player, route):
    return player.api.post(f"{player.path}/{route}", token=player.token).expect()
