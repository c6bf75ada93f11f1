"""Random joins, leaves, kicks, stand-ins, resignations and rematches. No table gets stuck, and no token comes back."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from types import SimpleNamespace

import pytest

from engine.hosted import clock
from engine.hosted.game import new_game
from services.hosting import turns
from services.replays.audit import audit
from tests.hosted import SEATS, Table, remember
from tests.support.player import plain_move

LIMIT = 60
STEPS = 60
RULES = [{}, {"blind_nil": True, "blind_nil_behind": None, "nil_pass": 2}]


@dataclass
class Person:
    seat: str
    token: str


class Evening:
    """One table and its rematches. Whether a token should work is tracked here, apart from the service."""

    def __init__(self, client, seed, monkeypatch):
        self.random = random.Random(seed)
        self.seconds = clock.now() // 1000
        monkeypatch.setattr(clock, "time", SimpleNamespace(time_ns=lambda: self.seconds * 10**9))
        seats = {seat: self.random.choice(["human", "human", "open", "open", "casual"]) for seat in "NEW"} | {
            "S": "human"
        }
        self.table = Table(
            client,
            seats=seats,
            host="S",
            public=True,
            level="casual",
            rules=self.random.choice(RULES) | {"max_hands": 1},
            reserved=[seat for seat in seats if seats[seat] == "open" and self.random.random() < 0.3],
            animation_seconds=self.random.choice([0, 0.5]),
            **{"patience_seconds" if seed % 3 else "turn_seconds": LIMIT},
        )
        self.people = [Person(*pair) for pair in self.table.tokens.items()]
        self.invites = list(self.table.invites.values())
        self.paths, self.done = [self.table.path], Counter()
        self.revoked = {}  # by token, the index in `paths` from which it must be refused

    def send(self, method, route, person=None, body=None, **headers):
        headers |= {"Authorization": f"Bearer {person.token}"} if person else {}
        answer = self.table.client.open(self.table.path + route, method=method, json=body, headers=headers)
        assert answer.status_code in (200, 201, 403, 409), answer.text
        if answer.status_code < 300:
            self.done[method, route.rpartition("/")[2].strip("NESW")] += 1
            shown = answer.json.get("view", {})
            assert set(shown.get("position", {}).get("hands", ())) <= {person.seat if person else shown.get("seat")}
            return answer.json
        return None

    def do_something(self):
        person, seat = self.random.choice(self.people), self.random.choice(SEATS)
        deeds = [
            (4, self.join),
            (2, lambda: self.send("POST", "/leave", person)),
            (2, lambda: self.send("POST", "/return", person)),
            (1, lambda: self.send("POST", "/start", person)),
            (1, lambda: self.invites.extend((self.send("POST", "/invites", person) or {}).get("invites", {}).values())),
            (4, lambda: self.change_seat(person, seat)),
            (4, lambda: self.call_stand_in(person)),
            (2, lambda: self.send("POST", "/resign", person)),
            (1, lambda: self.send("DELETE", "/resign", person)),
            (4, lambda: self.rematch(person)),
            (4, lambda: self.move(self.people)),
            (2, lambda: self.pass_time(self.random.choice([1, LIMIT + 10]))),
        ]
        weights, choices = zip(*deeds, strict=True)
        self.random.choices(choices, weights)[0]()

    def join(self):
        body = {"invite": self.random.choice(self.invites)} if self.invites and self.random.random() < 0.5 else {}
        joined = self.send("POST", "/join", None, body, **{"Idempotency-Key": f"{self.random.choice('abc')} {body}"})
        if joined and (person := Person(joined["seat"], joined["token"])) not in self.people:
            assert person.token not in self.revoked
            assert person.seat not in [other.seat for other in self.people]
            self.people.append(person)

    def change_seat(self, person, seat):
        if [other.seat for other in self.people if SEATS.index(other.seat) not in self.table.game().awaited] == [seat]:
            return  # that would end the evening
        if changed := self.send("PUT", f"/seats/{seat}", person, {"kind": self.random.choice(["open", "cpu"])}):
            self.invites += changed["invites"].values()
            self.revoked |= {other.token: len(self.paths) - 1 for other in self.people if other.seat == seat}
            self.people = [other for other in self.people if other.seat != seat]

    def call_stand_in(self, person):
        self.seconds += self.random.choice([0, LIMIT + 10])
        self.send("POST", f"/seats/{self.random.choice(self.table.view()['waiting_for'] or SEATS)}/stand-in", person)

    def rematch(self, person):
        if again := self.send("POST", "/rematch", person):
            self.table.id = again["id"]
            self.paths.append(self.table.path)

    def move(self, people):
        turn = self.table.game().turn
        for person in people:
            if turn is not None and person.seat == SEATS[turn]:
                view = self.send("GET", "", person)
                request = {"action": plain_move(view), "version": view["version"], "wait": 1}
                return self.send("POST", "/actions", person, request)
        return None

    def pass_time(self, seconds):
        self.seconds += seconds
        turns.advance(self.table.services, self.table.id, None)

    def check(self):
        game, games = self.table.game(), self.table.services.games
        from_the_log = audit(new_game(game.id, game.setup, game.access), games.all_records(game))
        assert from_the_log._replace(revision=game.revision, since=game.since, run=game.run) == game
        assert game.host in (game.present or game.seated)
        for token, first in list(self.revoked.items())[-2:]:
            assert {self.table.api.get(path, token).status for path in self.paths[first:][-3:]} == {401}

    def check_that_one_person_alone_can_end_it(self):
        """Everyone else has closed their tab. Afterwards the game is put back as it was."""
        set_back, seconds, done = remember(self.table.services, self.table.id), self.seconds, self.done.copy()
        me, by_playing = self.random.choice(self.people), self.random.random() < 0.05
        for _ in range(200):
            view = self.send("GET", "", me)
            if view["status"] == "finished":
                break
            if view["seats"][me.seat]["away"] or me.seat in view["awaited"]:
                assert self.send("POST", "/return", me)
            elif view["status"] == "waiting" and view["host"] == me.seat:
                assert self.send("POST", "/start", me)
            elif view["status"] == "active" and not by_playing and me.seat not in view["resigning"]:
                assert self.send("POST", "/resign", me)
            elif not self.move([me]):
                self.wait_for_the_others(me, view)
        else:
            pytest.fail(f"{me.seat} is stuck at {view}")
        set_back()
        self.seconds, self.done = seconds, done

    def wait_for_the_others(self, me, view):
        if time := view["overdue_at"] or view["deadline"]:
            self.seconds = max(self.seconds, int(datetime.fromisoformat(time).timestamp()) + 1)
        if view["overdue_at"]:
            assert self.send(
                "POST", f"/seats/{next(seat for seat in view['waiting_for'] if seat != me.seat)}/stand-in", me
            )
        self.pass_time(0)


def test_whoever_is_still_there_can_end_the_game_and_a_revoked_token_sees_nothing(app, monkeypatch):
    done = Counter()
    for seed in range(8):
        evening = Evening(app.test_client(), seed, monkeypatch)
        checked = None
        for _ in range(STEPS):
            evening.do_something()
            if (state := (evening.table.id, evening.table.game().revision)) != checked:
                evening.check()
                evening.check_that_one_person_alone_can_end_it()
                checked = state
        for token, first in evening.revoked.items():
            assert {evening.table.api.get(f"{path}/events", token).status for path in evening.paths[first:]} == {401}
        done += evening.done + Counter(revoked=len(evening.revoked))
    routes = ("join", "leave", "return", "start", "stand-in", "resign", "rematch", "actions")
    assert all(done[kind] >= 3 for kind in ("revoked", ("PUT", ""), *(("POST", route) for route in routes))), done
