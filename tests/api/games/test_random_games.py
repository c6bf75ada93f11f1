"""Seeded games under random house rules, with people who leave, return, undo and run out of time."""

import json
import random
import re
from dataclasses import asdict, replace
from functools import reduce
from itertools import islice

import pytest

from engine.cards import card_names
from engine.hosted.game import evolve, new_game
from services.replays.audit import audit
from tests.engine.helpers import random_rules
from tests.hosted import CPUS, HUMANS, SEATS, Table, messages, skip_ahead

SEED = 8_675_309_112_358


def cards_in(answer):
    return set(re.findall(r"\b[2-9TJQKA][SHDC]\b", json.dumps(answer)))


def do_something(table, rng, monkeypatch):
    game, seat, chance = table.game(), rng.choice(list(table.tokens)), rng.random()
    if chance < 0.05:
        table.post("leave", seat).expect()
    elif chance < 0.15 or game.status == "paused":
        table.post("return", seat).expect()
    elif chance < 0.2:
        assert table.undo(seat).status == (200 if game.undo_points else 409)
    elif chance < 0.3 or game.cpu_to_move:
        skip_ahead(monkeypatch, 100)
        table.work()
    else:
        mover = table.player(SEATS[game.turn])
        view = mover.view()
        mover.act(rng.choice(view["legal_actions"][:6]), view["version"]).expect()


@pytest.mark.parametrize("seed", range(8))
def test_the_log_replays_to_the_stored_game(client, monkeypatch, seed):
    rng = random.Random(seed)
    people = rng.sample(SEATS, max(seed - 3, 1))
    rules = asdict(replace(random_rules(rng), max_hands=2))
    table = Table(client, seats=CPUS | dict.fromkeys(people, "human"), rules=rules, turn_seconds=100, seed=seed)
    while not table.game().over:
        do_something(table, rng, monkeypatch)
        game = table.game()
        blank, records = new_game(game.id, game.setup, game.access), list(table.services.games.all_records(game))
        assert reduce(evolve, records, blank) == game._replace(revision=0)
    assert audit(blank, records) == game._replace(revision=0)

    replay, view = table.replay(), table.view()
    scored = [event["result"] for event in table.events() if event["type"] == "hand_scored"]
    assert scored == [hand["result"] for hand in replay["hands"]] == [hand["result"] for hand in view["history"]]
    copy = table.api.post("/v1/replays", replay).expect(201)["id"]
    assert table.api.get(f"/v1/games/{copy}/replay").expect()["hands"] == replay["hands"]


@pytest.mark.parametrize("viewer", [*SEATS, None])
def test_nothing_shown_to_a_viewer_has_an_unplayed_card_of_another_seat_or_the_seed(client, monkeypatch, viewer):
    rng = random.Random(str(viewer))
    rules = asdict(random_rules(rng))
    table = Table(client, seats=HUMANS, rules=rules, turn_seconds=100, seed=SEED, public=True, dealer=rng.choice(SEATS))
    player = table.player(viewer)
    while (game := table.game()).hand.step < 48:
        view = player.view()
        with table.stream(f"?token={player.token}" if viewer else "") as stream:
            streamed = list(islice(messages(stream.response), game.version))
        hint = dict(player.get("/hint").json)
        if reason := hint.pop("reason", None):  # it may name a card that is still out, but the view alone must give it
            from_the_view = table.api.post("/v1/bot-move", {"position": view["position"], "level": view["level"]})
            assert reason == from_the_view.expect()["reason"]
        shown = [
            hint,
            view,
            streamed,
            player.events(),
            player.act({"type": "bid", "bid": 1}, 10**6).json,
            table.api.get("/v1/games").json,
            *(player.get(route).body.decode() for route in ("/replay", "/replay?format=text", "/replay/hands/1")),
        ]
        hidden = {
            card
            for seat, hand in zip(SEATS, game.hand.hands, strict=True)
            if seat != viewer
            for card in card_names(hand)
        }
        assert not cards_in(shown) & hidden
        assert str(SEED) not in json.dumps(shown)
        assert view["seeded"]
        assert bool(view["legal_actions"]) == (view["turn"] == viewer)
        for _ in range(2):
            do_something(table, rng, monkeypatch)
    table.services.close_streams()
