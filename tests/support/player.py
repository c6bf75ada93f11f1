"""A small client that plays hosted games, over a socket or through Flask's test client."""

import http.client
import json
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from flask.testing import FlaskClient

from tests.support.waiting import wait_for

Json = dict[str, Any]
NO_ANSWER = (OSError, http.client.HTTPException)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    def expect(self, status: int = 200) -> Any:
        assert self.status == status, f"{self.status}: {self.body[:1000]!r}"
        return self.json


class Api:
    """One keep-alive connection to a base URL, or a Flask test client. Not for sharing between threads."""

    def __init__(self, target: str | FlaskClient, timeout: float = 60) -> None:
        self._target = (
            http.client.HTTPConnection(urlsplit(target).netloc, timeout=timeout) if isinstance(target, str) else target
        )

    def get(self, path: str, token: str | None = None) -> Answer:
        return self.request("GET", path, None, token)

    def post(self, path: str, body: Json | bytes | None = None, token: str | None = None) -> Answer:
        return self.request("POST", path, body if isinstance(body, bytes) else json.dumps(body or {}).encode(), token)

    def request(
        self, method: str, path: str, body: bytes | None = None, token: str | None = None, headers: Json | None = None
    ) -> Answer:
        headers = ({"Content-Type": "application/json"} if body else {}) | (headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if isinstance(self._target, FlaskClient):
            reply = self._target.open(path, method=method, data=body, headers=headers)
            return Answer(reply.status_code, dict(reply.headers), reply.data)
        try:
            self._target.request(method, path, body, headers)
            response = self._target.getresponse()
            return Answer(response.status, dict(response.headers), response.read())
        except NO_ANSWER:
            self._target.close()
            raise


@dataclass
class Player:
    """One seat at a hosted game, or with no token a spectator."""

    api: Api
    game_id: str
    token: str | None = None

    @classmethod
    def create(cls, target: str | FlaskClient, **options: Any) -> Self:
        """Creates a game, with `options` as the request's body, and takes its first human seat."""
        api = Api(target)
        created = api.post("/v1/games", options).expect(201)
        return cls(api, created["id"], next(iter(created["tokens"].values()), None))

    @property
    def path(self) -> str:
        return f"/v1/games/{self.game_id}"

    def get(self, route: str = "") -> Answer:
        return self.api.get(self.path + route, self.token)

    def view(self) -> Any:
        return self.get().expect()

    def act(self, action: Json, version: int) -> Answer:
        return self.api.post(f"{self.path}/actions", {"action": action, "version": version}, self.token)

    def move(self, view: Json) -> Any:
        """Makes a plain move, and gives the view after it."""
        return self.act(plain_move(view), view["version"]).expect()["view"]

    def wait_for_turn(self) -> Any:
        """The view once this seat is to move or the game is over."""

        def my_turn() -> Any:
            view = self.view()
            if view["legal_actions"] or view["status"] == "finished":
                return view
            self.get(f"/events?after={view['version']}&wait=5").expect()
            return None

        return wait_for(my_turn, what=f"a turn in game {self.game_id}")

    def play_to_end(self) -> Any:
        while (view := self.wait_for_turn())["status"] != "finished":
            self.move(view)
        return view

    def events(self) -> list[Json]:
        events: list[Json] = []
        page = {"next_after": 0, "has_more": True}
        while page["has_more"]:
            page = self.get(f"/events?after={page['next_after']}").expect()
            events += page["events"]  # type: ignore[arg-type]
        return events


def plain_move(view: Json) -> Any:
    """The legal bid nearest to 3, or the first legal card."""
    return min(view["legal_actions"], key=lambda action: abs(action.get("bid", 3) - 3))
