"""Tables of several people, made through the API so that a test can start where its story does."""

import json

from tests.browser.deals import last_trick
from tests.support.player import Api, Player


def seated_together(url, other="N", **options):
    """Ada, the host, in South and Bo in the `other` seat, with the cards dealt and Ada to bid."""
    body = {"seats": {"S": "human", other: "human"}, "names": {"S": "Ada", other: "Bo"}, "host": "S", "level": "casual"}
    created = Api(url).post("/v1/games", body | options).expect(201)
    return [Player(Api(url), created["id"], created["tokens"][seat]) for seat in ("S", other)]


def ask(player, route):
    return player.api.post(f"{player.path}/{route}", token=player.token).expect()


def just_finished(url, **options):
    """Ada and Bo, as `seated_together` gives them, at a game that is over."""
    ada, bo = seated_together(url, position=last_trick(rules={"max_hands": 1}), **options)
    ada.move(ada.view())
    bo.move(bo.wait_for_turn())
    ada.play_to_end()
    return ada, bo


def ask_for_rematch(player):
    """The same person's seat at the rematch."""
    rematch = player.api.post(f"{player.path}/rematch", token=player.token)
    assert rematch.status < 300, rematch.body
    return Player(player.api, rematch.json["id"], player.token)


def give_up(player, kind):
    path = f"{player.path}/seats/{player.view()['seat']}"
    player.api.request("PUT", path, json.dumps({"kind": kind}).encode(), player.token).expect()
