"""Every pair of changing requests, sent at once. The outcome must be one that sending them in some order gives.

The two requests take turns at Redis in a seeded order, so a failure can be repeated.
"""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import combinations_with_replacement

import pytest

from engine.hosted.clock import now
from engine.hosted.table import overdue_at
from services.hosting.tokens import hash_code
from services.replays.checking import Check
from store.archive.database import Archive
from store.archive.schema import all_tables, identity
from store.redis.connections import Database
from tests.api.apps.test_runs import old_run
from tests.hosted import ONE_HAND, Table
from tests.support.player import plain_move
from tests.support.waiting import wait_for
from tests.support.webhooks import key_of


class Baton:
    """Lets one of two threads run at a time. Before each use of Redis, it may pass to the other."""

    def __init__(self, seed):
        self._random, self._changed, self._own = random.Random(seed), threading.Condition(), threading.local()
        self._running, self._holder = {0, 1}, self._random.randrange(2)

    def run(self, number, request):
        self._own.number = number
        try:
            self.take_turn()
            return request()
        finally:
            with self._changed:
                self._running.discard(number)
                self._holder = 1 - number
                self._changed.notify_all()

    @contextmanager
    def kept(self):
        number, self._own.number = self._own.number, None
        try:
            yield
        finally:
            self._own.number = number

    def take_turn(self):
        if (number := getattr(self._own, "number", None)) is not None:
            with self._changed:
                if self._holder == number and len(self._running) == 2 and self._random.random() < 0.6:
                    self._holder = 1 - number
                    self._changed.notify_all()
                assert self._changed.wait_for(lambda: self._holder == number, timeout=60)


class Scene:
    """Some stored games, to which pairs of requests are sent again and again."""

    def __init__(self, app, tables):
        self.app, self.tables, self.services = app, tables, tables[0].services
        with self.services.archive.reading(), self.services.redis.client() as redis:
            self._stored = {key: redis.dump(key) for key in redis.keys("spades:*")}

    def request(self, method, game, route="", seat=None, /, **body):
        """From that seat, or else from the app."""
        table = self.tables[game]
        headers = {"Authorization": f"Bearer {table.tokens[seat]}"} if seat else {"X-API-Key": key_of("studio")}
        path = route if route.startswith("/v1/") else table.path + route

        def send():
            return self.app.test_client().open(path, method=method, json=body or None, headers=headers)

        send.name = f"{method} {game}{route} by {seat or 'the app'} {body or ''}"
        return send

    def put_back(self):
        with self.services.redis.client() as redis, redis.pipeline() as together:
            together.flushdb()
            for key, dump in self._stored.items():
                together.restore(key, 0, dump)
            together.execute()
        with self.services.archive.writing() as db:
            for table in all_tables().tables.values():
                if table is not identity:
                    db.execute(table.delete())

    def in_order(self, pair, order):
        self.put_back()
        answers = {number: pair[number]() for number in order}
        return self.outcome([answers[0], answers[1]])

    def at_once(self, pair, seed, monkeypatch):
        self.put_back()
        baton, client, writing = Baton(seed), Database.client, Archive.writing

        @contextmanager
        def in_turn(database):
            baton.take_turn()
            with client(database) as redis:
                yield redis

        @contextmanager
        def without_passing(archive):  # the other thread would only wait for the archive's write lock
            with baton.kept(), writing(archive) as db:
                yield db

        with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
            patch.setattr(Database, "client", in_turn)
            patch.setattr(Archive, "writing", without_passing)
            answers = list(pool.map(baton.run, (0, 1), pair))
        return self.outcome(answers)

    def outcome(self, answers):
        """The statuses and the games, with random ids and codes replaced by where they came from."""
        names = {table.id: f"game {number}" for number, table in enumerate(self.tables)}
        names |= {hash_code(token): seat for seat, token in self.tables[-1].tokens.items()}
        for number, answer in enumerate(answers):
            given = answer.json if answer.is_json else {}
            names |= {
                hash_code(code): f"from {number}"
                for code in (given.get("token", ""), *given.get("invites", {}).values())
            }
        games = [self.services.games.load(game_id) for game_id in self.services.games.ids()]
        names |= {game.id: f"after {names.get(game.previous_id)}" for game in games if game.id not in names}

        def shown(game):
            codes = [code and names.get(code, "old") for code in (*game.tokens, *game.access.invites)]
            table = (game.status, game.seats, game.awaited, game.resigning, game.resigned, game.hand.step, game.cuts)
            return repr(
                (names[game.id], names.get(game.rematch_id, game.rematch_id), codes, table, game.app_data.players)
            )

        return [answer.status_code for answer in answers], sorted(map(shown, games))


def waiting_table(app, client, studio):
    table = Table(client, seats={"N": "open", "E": "open"}, host="S", public=True, level="casual")
    scene = Scene(app, [table])
    return scene, [
        scene.request("POST", 0, "/join", invite=table.invites["N"]),
        scene.request("POST", 0, "/join"),
        scene.request("POST", 0, "/invites", "S", seats=["N"]),
        scene.request("POST", 0, "/start", "S"),
        scene.request("POST", 0, "/leave", "S"),
        scene.request("PUT", 0, "/seats/N", "S", kind="cpu"),
        scene.request("PUT", 0, "/seats/S", "S", kind="open"),
        scene.request("DELETE", 0, "", "S"),
    ]


def game_in_play(app, client, studio):
    table = Table(studio, seats={"N": "human", "S": "human"}, players={"S": "ada"}, level="casual")
    table.post("resign", "N").expect()
    scene = Scene(app, [table])
    return scene, [
        scene.request("POST", 0, "/actions", "S", action={"type": "bid", "bid": 3}, version=2),
        scene.request("POST", 0, "/cut", "S", text="abc"),
        scene.request("POST", 0, "/resign", "S"),
        scene.request("DELETE", 0, "/resign", "N"),
        scene.request("POST", 0, "/resign", side="EW"),
        scene.request("PUT", 0, "/seats/S", "S", kind="cpu"),
        scene.request("POST", 0, "/seats/S/token"),
        scene.request("DELETE", 0, "/v1/app/players/ada"),
        scene.request("DELETE", 0),
    ]


def solo_game(app, client, studio):
    table = Table(client, level="casual")
    table.play_to_step(4)
    scene, version = Scene(app, [table]), table.game().version
    return scene, [
        scene.request("POST", 0, "/actions", "S", action=plain_move(table.view("S")), version=version),
        scene.request("POST", 0, "/undo", "S", version=version),
        *(scene.request("POST", 0, route, "S") for route in ("/leave", "/resign")),
        scene.request("DELETE", 0, "", "S"),
    ]


def cutthroat_with_south_overdue(app, client, studio):
    table = Table(studio, seats=dict.fromkeys("NS", "human"), rules="cutthroat", patience_seconds=1, level="casual")
    wait_for(lambda: now() >= overdue_at(table.game()))
    scene = Scene(app, [table])
    return scene, [
        scene.request("POST", 0, "/seats/S/stand-in", "N"),
        scene.request("POST", 0, "/return", "S"),
        *(scene.request("POST", 0, "/resign", seat) for seat in "NS"),
        scene.request("POST", 0, "/resign", side="S"),
    ]


def finished_game(app, client, studio):
    table = Table(studio, seats={"E": "human", "S": "human"}, players={"S": "ada"}, rules=ONE_HAND, level="casual")
    table.finish()
    scene = Scene(app, [table])
    return scene, [
        scene.request("POST", 0, "/rematch", "S"),
        scene.request("POST", 0, "/rematch", "E"),
        scene.request("POST", 0, "/review"),
        scene.request("PUT", 0, "/seats/S", "S", kind="cpu"),
        scene.request("POST", 0, "/seats/S/token"),
        scene.request("DELETE", 0, "/v1/app/players/ada"),
        scene.request("DELETE", 0),
    ]


def run_of_four(app, client, studio):
    tables = [Table(studio, seats={"E": "human", "S": "human"}, level="casual")]
    for _ in range(3):
        tables[-1].post("return", "E").expect()
        tables[-1].post("resign", "S").expect()
        tables.append(tables[-1].rematch("S"))
    scene = Scene(app, tables)
    return scene, [
        scene.request("POST", 0, "/seats/S/token"),
        scene.request("POST", 3, "/seats/S/token"),
        scene.request("PUT", 1, "/seats/S", "S", kind="cpu"),
        scene.request("PUT", 3, "/seats/S", "S", kind="open"),
        scene.request("POST", 2, "/rematch", "E"),
        *(scene.request("DELETE", game) for game in (1, 2, 3)),
    ]


def run_in_format_2(app, client, studio):
    scene = Scene(app, old_run(studio))
    return scene, [
        scene.request("POST", 0, "/seats/S/token"),
        scene.request("POST", 4, "/seats/S/token"),
        scene.request("PUT", 0, "/seats/E", "E", kind="cpu"),
        *(scene.request("DELETE", game) for game in (2, 3)),
    ]


@pytest.mark.parametrize(
    "setting",
    [waiting_table, game_in_play, solo_game, cutthroat_with_south_overdue, finished_game, run_of_four, run_in_format_2],
)
def test_each_pair_acts_as_if_one_came_first(app, client, studio, monkeypatch, setting, seeds=range(2)):
    scene, requests = setting(app, client, studio)
    for number, pair in enumerate(combinations_with_replacement(requests, 2)):
        allowed = [scene.in_order(pair, order) for order in ((0, 1), (1, 0))]
        for seed in seeds:
            described = f"{pair[0].name}, beside {pair[1].name}, seed {seed}"
            assert scene.at_once(pair, 100 * number + seed, monkeypatch) in allowed, described
            assert list(Check(scene.services)) == [], described
