"""Tables that use all that a hosted game has: variants, undo, joins, rematches, deletion, erasure and webhooks."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from engine.rules import PRESETS
from tests.support.player import Api, Json, plain_move
from tests.support.tables import Table, Told

_CHANCES = {"app": 0.6, "friend": 0.4, "public": 0.3, "wait": 0.3, "undo": 0.08, "rematch": 0.4}
_CHANCES |= {"delete": 0.25, "erase": 0.3}


def _first_moves_of_turns(told: Told) -> Iterator[int]:
    """A look and its bid are one turn, and so are the cards of a pass. An undo within a turn may not start another."""
    within_a_turn = False
    for seq, move in told.moves.items():
        if not within_a_turn:
            yield seq
        within_a_turn = move["type"] in ("look", "pass") or (within_a_turn and move["type"] == "undo")


class MixedTable(Table):
    """Every request is one that may be repeated, so a kill never leaves a game that the table does not know of."""

    def __init__(self, urls: Sequence[str], seed: int, move_seconds: float, app_key: str) -> None:
        super().__init__(urls, seed, move_seconds)
        self.done: Counter[str] = Counter()
        self.deleted: list[str] = []
        self._app_key = app_key
        self._of_the_app: set[str] = set()
        self._players = [f"player-{seed}"]  # the app's ids for South. All but the last have been erased
        self._games_of_the_player: list[Told] = []
        self._presets = list(PRESETS)
        self._next_preset = seed  # so that a few tables cover them all

    def owed_webhooks(self) -> set[tuple[str, str, int | None]]:
        """The type, game and version of each. Deleting a game drops those that are still waiting."""
        games = [told for told in self.games if told.game_id in self._of_the_app]
        turns = {("game.turn", told.game_id, seq - 1) for told in games for seq in _first_moves_of_turns(told)}
        return {*turns, *(("game.finished", told.game_id, None) for told in games if told.finished)}

    def check(self) -> int:
        for game_id in self.deleted:
            self._apis[0].get(f"/v1/games/{game_id}").expect(404)
        moves = super().check() + self.done["moves in deleted games"]
        *erased, player = self._players
        for each in erased:
            self._check_player(each, [])
        self._check_player(player, self._games_of_the_player)
        return moves

    def _check_player(self, player: str, played: list[Told]) -> None:
        """Each game that is stored must be listed once, and counted once if it has finished."""
        stored = [told for told in played if told.game_id not in self.deleted]
        listed = self._as_the_app("GET", f"/v1/app/games?player={player}&former=true&limit=100")["games"]
        assert sorted(game["id"] for game in listed) == sorted(told.game_id for told in stored), f"{player}: {listed}"
        winners = [game["winner"] for game in listed if game["status"] == "finished"]
        expected = len(winners), sum(winner in ("NS", "S") for winner in winners)
        figures = self._as_the_app("GET", f"/v1/app/players/{player}")
        assert (figures["games"], figures["wins"]) == expected, f"{player} has {figures}, and not {expected}"
        self.done["results checked"] += len(winners)

    def _erase_player(self) -> None:
        self._check_player(self._players[-1], self._games_of_the_player)
        self._as_the_app("DELETE", f"/v1/app/players/{self._players[-1]}")
        self._players.append(f"{self._players[0]}-{len(self._players)}")
        self._games_of_the_player = []
        self.done["erasures"] += 1

    def _as_the_app(self, method: str, path: str) -> Any:
        return self._insist(lambda api: api.request(method, path, None, None, {"X-API-Key": self._app_key}))

    def _will(self, choice: str) -> bool:
        return self._random.random() < _CHANCES[choice]

    def _play_game(self) -> None:
        as_app = {"X-API-Key": self._app_key} if self._will("app") else {}
        told, view = self._open_table(as_app)
        while True:
            if as_app:
                self._of_the_app.add(told.game_id)
                self._games_of_the_player.append(told)
            self._play_out(told, view)
            if not told.finished:
                return
            rematch = self._rematch(told) if self._will("rematch") else None
            if (as_app or len(told.tokens) == 1) and self._will("delete"):
                self._delete_game(told, as_app)
            if rematch is None:
                if as_app and self._will("erase"):
                    self._erase_player()
                return
            told, view = Told(rematch["id"], told.tokens), rematch["view"]

    def _open_table(self, as_app: Json) -> tuple[Told, Json]:
        preset = self._presets[self._next_preset % len(self._presets)]
        self._next_preset += 1
        friend = self._random.choice("NE") if self._will("friend") else None
        body = {
            "seed": self._random.getrandbits(32),
            "rules": PRESETS[preset] | {"max_hands": self._random.choice((1, 1, 2))},
            "seats": {friend: "open"} if friend else {},
            "public": self._will("public"),
        }
        friends_id = f"friend-{self._random.randrange(20)}"
        if as_app:
            body |= {"players": {"S": self._players[-1]}, "metadata": {"preset": preset}}
        created = self._post_once("/v1/games", body, as_app, 201)
        told = Told(created["id"], created["tokens"])
        self.done.update([f"{preset} games"])
        if friend is None:
            return told, created["view"]
        joining = {"invite": created["invites"][friend]} | ({"player": friends_id} if as_app else {})
        joined = self._post_once(f"/v1/games/{told.game_id}/join", joining, as_app, 200)
        told.tokens[friend] = joined["token"]
        self.done["joins"] += 1
        return told, joined["view"]

    def _post_once(self, path: str, body: Json, headers: Json, status: int) -> Any:
        headers = headers | {"Idempotency-Key": self._random.randbytes(16).hex()}
        return self._insist(lambda api: api.request("POST", path, json.dumps(body).encode(), None, headers), status)

    def _move(self, told: Told, view: Json) -> Any:
        if view["can_undo"] and self._will("undo"):
            self.done["undos"] += 1
            return self._send(told, view, {"type": "undo"}, "undo", {})
        face_down = {"type": "look"} in view["legal_actions"]
        action = self._random.choice(view["legal_actions"]) if face_down else plain_move(view)
        return self._send(
            told, view, action, "actions", {"action": action} | ({"wait": 5} if self._will("wait") else {})
        )

    def _rematch(self, told: Told) -> Any:
        """Each person accepts it. The answer is the last one's."""
        self.done["rematches"] += 1
        path = f"/v1/games/{told.game_id}/rematch"
        return [self._insist(partial(Api.post, path=path, token=token), 201) for token in told.tokens.values()][-1]

    def _delete_game(self, told: Told, as_app: Json) -> None:
        self._check_game(told)
        path, token, retries = f"/v1/games/{told.game_id}", None if as_app else told.tokens["S"], self.retries
        answer = self._answer_to(lambda api: api.request("DELETE", path, None, token, as_app))
        assert answer.status == 204 or (answer.status == 404 and self.retries > retries), answer
        self.games.remove(told)
        self.deleted.append(told.game_id)
        self.done.update({"deletions": 1, "moves in deleted games": len(told.moves)})
