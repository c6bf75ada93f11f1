"""Seat tokens do all that they can, in any order. None removes a loss, adds a win, or binds someone to a rematch."""

import random
import secrets
from collections import Counter, defaultdict

import pytest

from services.hosting import turns
from services.replays.checking import Check
from tests.hosted import SEATS, skip_ahead
from tests.support.player import plain_move

CLOCK = 60
STEPS = 45
ACCEPTING = ("return", "start", "actions", "resign", "stand-in")


class Evening:
    """One app's table and its rematches. Who has accepted what is tracked here, from the answers alone."""

    def __init__(self, studio, client, services, monkeypatch, seed, rules):
        self.studio, self.client, self.services, self.monkeypatch = studio, client, services, monkeypatch
        self.random, hidden = random.Random(seed), random.Random(f"{seed} hidden")
        # A rematch takes no seed, so these fix its deals and its CPUs' moves.
        monkeypatch.setattr(secrets, "token_bytes", hidden.randbytes)
        monkeypatch.setattr(secrets, "randbits", hidden.getrandbits)
        people = self.random.sample(SEATS, self.random.choice([1, 2, 3, 4]))
        self.players = {seat: f"{seed}-{seat}" for seat in people}
        options = {"seats": dict.fromkeys(SEATS, "casual") | dict.fromkeys(people, "human"), "players": self.players}
        options |= {"rules": rules | {"max_hands": 1}, "level": "casual", "turn_seconds": CLOCK}
        created = studio.post("/v1/games", json=options | ({"host": people[0]} if seed % 2 else {})).json
        self.tokens, self.games = created["tokens"], [created["id"]]
        self.accepted = defaultdict(set, {created["id"]: set(people)})
        self.gave_up, self.settled, self.done = defaultdict(set), {}, Counter()

    def send(self, seat, method, route, body=None):
        game_id = self.games[-1] if self.random.random() < 0.85 else self.random.choice(self.games)
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        answer = self.client.open(f"/v1/games/{game_id}{route}", method=method, json=body, headers=headers)
        assert answer.status_code in (200, 201, 401, 403, 409), answer.text
        if answer.status_code > 201:
            return
        deed = route.rpartition("/")[2].strip("NESW") or "seats"
        self.done[deed] += 1
        if deed == "rematch":
            game_id = answer.json["id"]
            self.games += [game_id] * (game_id not in self.games)
        if method == "POST" and deed in (*ACCEPTING, "rematch") and answer.json["view"]["seat"] == seat:
            shown = answer.json["view"]
            if not shown["seats"][seat]["away"] and seat not in shown["awaited"]:
                self.accepted[game_id].add(seat)

    def do_something(self):
        seat, other = self.random.choice(list(self.tokens)), self.random.choice(SEATS)
        change = self.random.choice([{"kind": "open"}, {"kind": "cpu"}, {"kind": "cpu", "level": "sharp"}])
        version = {"version": self.services.games.load(self.games[-1]).version}
        deeds = [
            (5, lambda: self.send(seat, "POST", "/rematch")),
            (3, lambda: self.send(seat, "POST", "/resign")),
            (1, lambda: self.send(seat, "DELETE", "/resign")),
            (3, lambda: self.send(seat, "POST", "/start")),
            (2, lambda: self.send(seat, "POST", "/leave")),
            (1, lambda: self.send(seat, "POST", "/return")),
            (1, lambda: self.send(seat, "POST", "/undo", version)),
            (1, lambda: self.send(seat, "POST", f"/seats/{other}/stand-in")),
            (2, lambda: self.send(seat, "PUT", f"/seats/{other}", change)),
            (1, lambda: self.send(seat, "DELETE", "")),
            (2, lambda: [self.move() for _ in range(self.random.choice([1, 60]))]),
            (1, lambda: self.pass_time(CLOCK + 1)),
        ]
        weights, choices = zip(*deeds, strict=True)
        self.random.choices(choices, weights)[0]()

    def move(self):
        game = self.services.games.load(self.games[-1])
        if game.cpu_to_move:
            self.pass_time(0)
        elif game.status == "active":
            action = plain_move(self.view(game.id, SEATS[game.turn]))
            self.send(SEATS[game.turn], "POST", "/actions", {"action": action, "version": game.version, "wait": 1})

    def view(self, game_id, seat=None):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"} if seat else {}
        return self.client.get(f"/v1/games/{game_id}", headers=headers).json

    def pass_time(self, seconds):
        if seconds:
            skip_ahead(self.monkeypatch, seconds)
        game = self.services.games.load(self.games[-1])
        turns.advance(self.services, game.id, game.revision)

    def go_home(self):
        for _ in range(60):
            if self.games[-1] in self.settled:
                return
            self.pass_time(24 * 3600)
            self.check()
        pytest.fail(f"The game never ends: {self.view(self.games[-1])}")

    def check(self):
        listed = {game["id"]: game for game in self.studio.get("/v1/app/games?limit=30").json["games"]}
        for game_id in self.games:
            if "results" in listed[game_id] and game_id not in self.settled:
                self.settled[game_id] = listed[game_id]["results"]
                self.check_results(game_id)
            assert listed[game_id].get("results") == self.settled.get(game_id)

    def check_results(self, game_id):
        view, results = self.view(game_id), self.settled[game_id]
        events = self.client.get(f"/v1/games/{game_id}/events").json["events"]
        assert {seat["level"] for seat in view["seats"].values()} <= {"casual", None}
        first_deal = next((event["seq"] for event in events if event["type"] == "dealt"), None)
        gone = {e["seat"]: e["seq"] for e in reversed(events) if e["type"] == "seat_changed" and e["kind"] != "human"}
        held = {seat for seat in self.accepted[game_id] if first_deal and gone.get(seat, first_deal) >= first_deal}
        assert {seat: result["player"] for seat, result in results.items()} == {
            seat: self.players[seat] for seat in held
        }
        stayed = {seat: score for seat, score in view["scores"].items() if not results.get(seat, {}).get("quit")}
        for seat, result in results.items():
            assert result["quit"] or seat not in gone
            if result["quit"] or view["status"] == "abandoned":
                assert (result["outcome"], result["quit"]) == ("loss", True)
            elif "NS" in view["scores"]:
                assert result["outcome"] == (
                    "draw" if not view["winner"] else "win" if seat in view["winner"] else "loss"
                )
            else:
                best = [other for other, score in stayed.items() if score == max(stayed.values())]
                assert result["outcome"] == ("loss" if seat not in best else "win" if len(best) == 1 else "draw")
            self.done[result["outcome"], result["quit"]] += 1
        self.done["unbound"] += bool(first_deal and set(self.players) - held - set(gone))


@pytest.mark.parametrize("rules", [{}, {"preset": "cutthroat"}])
def test_no_sequence_of_requests_changes_what_is_on_record(studio, client, services, monkeypatch, rules):
    done = Counter()
    for seed in range(10):
        evening = Evening(studio, client, services, monkeypatch, seed, rules)
        for _ in range(STEPS):
            evening.do_something()
            evening.check()
        evening.go_home()
        done += evening.done
    wanted = ("rematch", "resign", "start", "seats", "unbound", ("win", False), ("loss", False), ("loss", True))
    assert all(done[kind] >= 2 for kind in wanted), done
    assert list(Check(services)) == []
