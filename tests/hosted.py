"""A hosted game driven through the routes. CPU turns are played on demand, so that a test decides the order."""

import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

from app import create_app
from engine.hosted import clock
from services.hosting import turns
from store.redis.inventory import Inventory
from store.redis.keys import game_key
from tests.support.player import Api, Player, plain_move

SEATS = ("N", "E", "S", "W")
HUMANS = dict.fromkeys(SEATS, "human")
CPUS = dict.fromkeys(SEATS, "casual")
ONE_HAND = {"max_hands": 1}
FRIENDS = {"host": "S", "patience_seconds": 60, "level": "casual"}


class Table:
    def __init__(self, client, **options):
        self._connect(client)
        self.created = self.api.post("/v1/games", options).expect(201)
        self.id, self.tokens, self.invites = (self.created[name] for name in ("id", "tokens", "invites"))

    @classmethod
    def stored(cls, client, game_id, tokens):
        """A game that exists already."""
        table = cls.__new__(cls)
        table._connect(client)
        table.id, table.tokens, table.invites = game_id, dict(tokens), {}
        return table

    def _connect(self, client):
        self.client, self.api = client, Api(client)
        self.services = client.application.extensions["spades"]

    @property
    def path(self):
        return f"/v1/games/{self.id}"

    def player(self, seat=None):
        return Player(self.api, self.id, self.tokens[seat] if seat else None)

    def view(self, seat=None):
        return self.player(seat).view()

    def events(self, seat=None, after=0):
        return self.player(seat).events()[after:]

    def post(self, route, seat=None, /, **body):
        return self.api.post(f"{self.path}/{route}", body, self.tokens[seat] if seat else None)

    def put(self, seat, by, **body):
        return self.api.request("PUT", f"{self.path}/seats/{seat}", json.dumps(body).encode(), self.tokens[by])

    def delete(self, route="", seat=None):
        return self.api.request("DELETE", self.path + route, None, self.tokens[seat] if seat else None)

    def rematch(self, seat):
        """The next game, as a table with the same tokens."""
        return Table.stored(self.client, self.post("rematch", seat).expect(201)["id"], self.tokens)

    def join(self, seat, **body):
        joined = self.post("join", invite=self.invites[seat], **body).expect()
        self.tokens[seat] = joined["token"]
        return joined

    def undo(self, seat="S"):
        return self.post("undo", seat, version=self.view()["version"])

    def replay(self):
        return self.player().get("/replay").expect()

    def game(self):
        return self.services.games.load(self.id)

    def stored_log(self):
        return Inventory(self.services.redis).read(self.id).log

    def work(self):
        """What a worker does when it takes this game's job."""
        turns.advance(self.services, self.id, self.game().revision)

    def step(self):
        """One person's plain move, or one job's CPU moves. Gives the request and answer of a person's move."""
        game = self.game()
        if game.cpu_to_move:
            return self.work()
        seat = SEATS[game.turn]
        view = self.view(seat)
        request = {"action": plain_move(view), "version": view["version"]}
        return seat, request, self.post("actions", seat, **request).expect()

    def play_until(self, condition):
        last = None
        while not condition(self.game()):
            last = self.step() or last
        return last

    def play_to_step(self, step):
        return self.play_until(lambda game: game.hand.step >= step and not game.cpu_to_move)

    def finish(self):
        return self.play_until(lambda game: game.over)

    def stream(self, query="", **headers):
        return closing(self.client.get(f"{self.path}/stream{query}", headers=headers, buffered=False))


def refused(answer, status, code):
    problem = answer.expect(status)
    assert problem["code"] == code
    return problem


def types(events):
    return [event["type"] for event in events]


def messages(chunks):
    """The events of a stream, each checked against its id."""
    for chunk in chunks:
        for message in chunk.decode().split("\n\n"):
            if message.startswith("id: "):
                identifier, data = message.split("\n")
                event = json.loads(data.removeprefix("data: "))
                assert identifier == f"id: {event['seq']}"
                yield event


def remember(services, game_id):
    """Returns a function that sets the game back to this moment, as a failover might."""
    keys = [game_key(game_id, part) for part in ("log", "now")]
    with services.redis.client() as redis:
        dumps = [redis.dump(key) for key in keys]

    def set_back():
        with services.redis.client() as redis, redis.pipeline() as together:
            for key, dump in zip(keys, dumps, strict=True):
                together.restore(key, 0, dump, replace=True)
            together.execute()

    return set_back


def skip_ahead(monkeypatch, seconds):
    """Moves the time that games see, without waiting."""
    before = clock.time.time_ns
    monkeypatch.setattr(clock, "time", SimpleNamespace(time_ns=lambda: before() + int(seconds * 1e9)))


def app_with(settings, **changes):
    return create_app(replace(settings, **changes))
