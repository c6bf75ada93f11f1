"""Many solo games played at once by clients that retry as a real one should, and remember all they were told."""

import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tests.support.player import NO_ANSWER, Answer, Api, Json, Player, plain_move
from tests.support.waiting import wait_for

_GIVE_UP_SECONDS = 120
_RETRY_SECONDS = 0.2


@dataclass
class _Told:
    """What the service has said about one game."""

    game_id: str
    token: str
    moves: dict[int, Json] = field(default_factory=dict)  # acknowledged actions, by the seq that each must have
    events: list[Json] = field(default_factory=list)


class Table(threading.Thread):
    """One person at South, who starts a new game when one ends. Each request goes to any of `urls`."""

    def __init__(self, urls: Sequence[str], seed: int, move_seconds: float) -> None:
        super().__init__(daemon=True)
        self.retries = 0
        self.progress: list[float] = []  # when the game was seen to have moved
        self.turns: list[tuple[float, float]] = []  # when a move was sent, and when the next turn was seen
        self.failure: Exception | None = None
        self.leave = threading.Event()
        self._apis = [Api(url, timeout=15) for url in urls]
        self._random = random.Random(seed)
        self._move_seconds = move_seconds
        self._games: list[_Told] = []

    def run(self) -> None:
        try:
            self.leave.wait(self._random.uniform(0, self._move_seconds))
            while not self.leave.is_set():
                self._play_game()
        except Exception as error:
            self.failure = error

    def turn_since(self, moment: float) -> bool:
        """Whether a move made after that moment has been answered by the CPUs."""
        if self.failure:
            raise self.failure
        return bool(self.turns) and self.turns[-1][0] > moment

    def check(self) -> int:
        """Compares the stored logs with all that this client was told, and counts the acknowledged moves."""
        if self.failure:
            raise self.failure
        for told in self._games:
            log = Player(self._apis[0], told.game_id, told.token).events()
            assert [event["seq"] for event in log] == list(range(1, len(log) + 1)), f"{told.game_id} has a gap"
            stored = {event["seq"]: _action_of(event) for event in log if _is_south_move(event)}
            assert stored == told.moves, f"{told.game_id} stored {stored}, but acknowledged {told.moves}"
            for event in told.events:
                assert [event] == log[event["seq"] - 1 : event["seq"]], f"{told.game_id} lost or changed {event}"
        return sum(len(told.moves) for told in self._games)

    def _play_game(self) -> None:
        body = {"seed": self._random.getrandbits(32)}
        created = self._insist(lambda api: api.post("/v1/games", body), 201)
        told = _Told(created["id"], created["tokens"]["S"])
        self._games.append(told)
        view = self._await_turn(told, created["view"])
        sent = time.monotonic()
        while view["status"] != "finished" and not self.leave.wait(sent + self._move_seconds - time.monotonic()):
            sent = time.monotonic()
            view = self._await_turn(told, self._move(told, view))
            self.turns.append((sent, time.monotonic()))

    def _move(self, told: _Told, view: Json) -> Any:
        action = plain_move(view)
        answer = self._insist(lambda api: Player(api, told.game_id, told.token).act(action, view["version"]))
        told.moves[view["version"] + 1] = action
        told.events += answer["events"]
        self.progress.append(time.monotonic())
        return answer["view"]

    def _await_turn(self, told: _Told, view: Json) -> Json:
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while not view["legal_actions"] and view["status"] != "finished":
            assert time.monotonic() < deadline, f"{told.game_id} is stuck at version {view['version']}"
            if events := self._get(told, f"/events?after={view['version']}&wait=10")["events"]:
                told.events += events
                self.progress.append(time.monotonic())
                view = self._get(told, "")
        return view

    def _get(self, told: _Told, route: str) -> Any:
        return self._insist(lambda api: Player(api, told.game_id, told.token).get(route))

    def _insist(self, request: Callable[[Api], Answer], status: int = 200) -> Any:
        """Repeats a request for as long as it gets no answer, or 503."""
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            try:
                if (answer := request(self._random.choice(self._apis))).status != 503:
                    return answer.expect(status)
            except NO_ANSWER:
                pass
            self.retries += 1
            time.sleep(_RETRY_SECONDS)
        raise TimeoutError(f"The service gave no answer for {_GIVE_UP_SECONDS} seconds.")


@contextmanager
def playing(urls: Sequence[str], count: int, move_seconds: float, seed: int = 0) -> Iterator[list[Table]]:
    """Tables that are all in play when the block starts, and at rest once it has ended."""
    tables = [Table(urls, seed * count + index, move_seconds) for index in range(count)]
    for table in tables:
        table.start()
    try:
        all_move(tables)
        yield tables
    finally:
        for table in tables:
            table.leave.set()
    for table in tables:
        table.join()


def all_move(tables: Sequence[Table]) -> float:
    """Waits until every table has had a fresh turn. Gives the longest that one stood still meanwhile, in seconds."""
    start = time.monotonic()
    wait_for(lambda: all(table.turn_since(start) for table in tables), what="every table to move")
    longest = 0.0
    for table in tables:
        previous = start
        for moment in table.progress[:]:
            longest, previous = max(longest, moment - previous), max(previous, moment)
    return longest


def _is_south_move(event: Json) -> bool:
    return event["type"] in ("bid", "played") and event["seat"] == "S"


def _action_of(event: Json) -> Json:
    return {"type": "bid", "bid": event["bid"]} if event["type"] == "bid" else {"type": "play", "card": event["card"]}
